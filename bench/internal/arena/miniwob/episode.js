// Added to each page: it starts one episode, with no time limit and a fixed seed, and reports its reward.
window.addEventListener("load", () => {
  const endEpisode = core.endEpisode;
  /** @type {(reward: number, scaled?: boolean, reason?: string) => void} */
  core.endEpisode = (reward, scaled, reason) => {
    if (core.EP_TIMER === null) return;
    endEpisode(reward, scaled, reason);
    fetch(`${REWARD_PATH}&reward=${WOB_RAW_REWARD_GLOBAL}`);
    document.body.replaceChildren("The task is over.");
  };
  core.countdownTimer = () => {};
  core.EPISODE_MAX_TIME = 2 ** 31 - 1;
  for (const id of ["reward-display", "click-canvas"]) document.getElementById(id).style.display = "none";
  Math.seedrandom("1");
  core.startEpisodeReal();
});
