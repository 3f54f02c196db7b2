// Asks the program, which has every answer.

/** @import { Fields } from "./state.js" */

/** @typedef {{ x: number, z: number }} Point */

/**
 * A row has the columns of the command line. A place also has the last three.
 * @typedef {object} Row
 * @property {string} [seed]
 * @property {string} [first_seed]
 * @property {number} [x]
 * @property {number} [z]
 * @property {string} [slime_seed]
 * @property {number} [chunks]
 * @property {number} [blocks]
 * @property {number} [block_x]
 * @property {number} [block_z]
 * @property {number} [errors]
 * @property {string} [pattern]
 * @property {string} [label]
 * @property {string} [surface]
 * @property {Point} [block]
 * @property {number} [distance]
 * @property {string} [teleport]
 */

/**
 * @typedef {object} End
 * @property {boolean} complete
 * @property {boolean} stopped
 * @property {string} summary
 * @property {number} count
 * @property {string[]} notes
 * @property {Record<string, string>} files
 */

/**
 * @typedef {object} News
 * @property {string} [command]
 * @property {number} [share]
 * @property {number} [seconds_left]
 * @property {Row[]} [rows]
 * @property {End} [end]
 * @property {string} [error]
 */

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The program has ended, or this address is of an earlier run. */
export class Unreachable extends Error {}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
export async function post(path, body, signal) {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "X-Token": token },
    body,
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : gone();
  });
  if (response.ok) return response;
  const { error } = await response.json();
  throw response.status === 403 ? new Unreachable(error) : new Error(error);
}

function gone() {
  return new Unreachable(
    "the program is no longer running: start it again, and it opens a new page",
  );
}

/**
 * @param {string} name
 * @param {Fields} [fields]
 * @param {AbortSignal} [signal]
 */
export async function lookUp(name, fields = {}, signal) {
  return (await post(name, JSON.stringify(fields), signal)).json();
}

/**
 * Aborting it stops the search.
 * @param {Fields} fields
 * @param {AbortSignal} signal
 * @param {(news: News) => void} hear
 */
export async function search(fields, signal, hear) {
  const { body } = await post("search", JSON.stringify(fields), signal);
  const reader = /** @type {ReadableStream} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = ""; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    signal.throwIfAborted();
    if (value === undefined) throw gone();
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {News} */
      const news = JSON.parse(line);
      if (news.error) throw new Error(news.error);
      hear(news);
      if (news.end) return;
    }
  }
}

/** For questions of which only the last matters. Each call aborts the signal of the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
