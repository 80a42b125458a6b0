// Runs in each document before its own scripts, to tell when the page has come to rest.
(() => {
  const key = Symbol.for("restgpt.state");
  if (key in window) return;
  const longestTimer = 1000, stillness = 60;

  /** When each short timer that is yet to fire was set. @type {Map<number, number>} */
  const timers = new Map();
  const { setTimeout, clearTimeout } = window;
  /** @type {(handler: TimerHandler, delay?: number, ...args: unknown[]) => number} */
  window.setTimeout = (handler, delay, ...args) => {
    if (typeof handler !== "function" || Number(delay) > longestTimer) return setTimeout(handler, delay, ...args);
    const id = setTimeout(() => {
      timers.delete(id);
      handler.apply(window, args);
    }, delay);
    timers.set(id, performance.now());
    return id;
  };
  /** @type {(id: number) => void} */
  window.clearTimeout = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };

  let changed = 0;
  new MutationObserver(() => (changed = performance.now())).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  /** @type {(actionAge: number) => "loading" | "stirring" | "still"} */
  const state = (actionAge) => {
    if (document.readyState === "loading") return "loading";
    const now = performance.now();
    const stirs = document.readyState !== "complete" || now - changed < stillness ||
      [...timers.values()].some((set) => now - set <= actionAge) ||
      document.getAnimations().some((a) => a.playState === "running" && Number(a.effect?.getComputedTiming().endTime) <= longestTimer) ||
      [...document.querySelectorAll("iframe")].some((frame) => frame.contentDocument?.defaultView?.[key]?.(actionAge) === "stirring");
    return stirs ? "stirring" : "still";
  };
  Object.defineProperty(window, key, { value: state });
})();
