// @ts-check
// The server's routes, and the forms of what they send. docs/web.md describes them.
"use strict";

/**
 * @typedef {{operation: string, api?: string, goal?: string, args?: string, each?: string, when?: string, until?: string, judge?: string, program?: string}} Call
 * @typedef {{operation: string, url: string, status: number, body?: string, reply?: string, reply_bytes?: number, error?: string, failed?: boolean, check?: boolean}} Exchange
 * @typedef {{operation: string, method: string, url: string, body?: string, header?: Record<string, string[]>}} Write
 * @typedef {{path: string, from: string, to: string}} Difference
 * @typedef {{names: string[], changes: Difference[] | null, sends?: string, holes?: string[], unforeseen?: boolean, undoable?: boolean, lasting?: string, problem?: string}} Variant
 * @typedef {{operation: string, summary?: string, warning?: string, state?: string, count: number, variants: Variant[]}} Group
 * @typedef {{model_calls: number, prompt_tokens: number, completion_tokens: number}} Usage
 * @typedef {{status: string, headline?: string, answer: string, notices?: string[], partial?: boolean, made?: Group[], unknown?: Group[], missed?: Group[],
 *   changed: number, has_table?: boolean, files?: string[], recipe?: string, journal?: string, can_keep?: boolean, requests: number, usage: Usage, seconds: number}} Outcome
 * @typedef {{approved?: boolean, rest?: boolean, later?: boolean, text?: string}} Answer
 * @typedef {{kind: string, id: string, stage: string, text: string, prompt: number, value: string, call: Call, exchange: Exchange, attachment?: number, undoes?: boolean,
 *   fact: {name: string, partial?: string, doubt?: string, notes?: string[]}, writes: Write[], preview: Group[], answer: Answer, outcome: Outcome}} Message
 * @typedef {{id: string, request: string, status: string, started: string, follows?: string, journal?: string, journal_status?: string}} Listed
 * @typedef {{request?: string, recipe?: string, inputs?: Record<string, string>, resume?: string, undo?: string}} Order
 * @typedef {{columns: string[], numeric: boolean[], rows: string[][]}} Table
 */

const token = new URLSearchParams(location.search).get("token") ?? "";

/** A request that got no reply at all. */
class OutOfReach extends Error {
  constructor() { super("The server is out of reach."); }
}

/** Sends a GET or, with a body, a POST. @type {(path: string, body?: object, signal?: AbortSignal) => Promise<Response>} */
async function send(path, body, signal) {
  const init = { method: body ? "POST" : "GET", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body), signal };
  const response = await fetch(path, init).catch(() => Promise.reject(new OutOfReach()));
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** @type {(path: string, body?: object) => Promise<any>} */
const fetchJSON = async (path, body) => (await send(path, body)).json();

/** Gives a run's messages from its start, as many at a time as have come. @type {(id: string, signal: AbortSignal) => AsyncGenerator<Message[]>} */
async function* messagesOf(id, signal) {
  const response = await send(`/api/runs/${id}/events`, undefined, signal);
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => Promise.reject(new OutOfReach()));
  for (let rest = "", chunk = await next(); !chunk.done; chunk = await next()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

/** @type {(name: string, data: Blob) => void} */
function offerFile(name, data) {
  const link = el("a", "");
  link.href = URL.createObjectURL(data);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A link would leave the page if the server were gone. @type {(label: string, path: string, name: string, trouble: Trouble) => HTMLButtonElement} */
const downloadButton = (label, path, name, trouble) =>
  button(label, "link", () => trouble.attempt(async () => offerFile(name, await (await send(path)).blob())));
