// Runs the question that the address holds, and keeps its answer.

import { byId, toast } from "./dom.js";
import { attempt } from "./errors.js";
import { latestOnly, lookUp, search } from "./server.js";
import { get, refresh, update, watch } from "./state.js";
import { duration } from "./words.js";
import { fitsWorld, tab } from "./world.js";

/** @import { End, News, Row } from "./server.js" */
/** @import { Fields } from "./state.js" */

/**
 * @typedef {object} Answer
 * @property {Fields} question Its `tab` says where it was asked.
 * @property {Row[]} rows
 * @property {string} command
 * @property {End} [end]
 */

/** @type {Answer | undefined} */
let answer;
let runningId = "";
/** How often the player has asked. A new question moves the map, and a reloaded one does not. */
let timesAsked = 0;

/** @type {Map<string, string>} */
const lastAskedIn = new Map();

function isRunning() {
  return answer !== undefined && !answer.end;
}

/**
 * What the address is to ask once that tab shows. A running search goes on.
 * @param {string} name
 */
export function questionFor(name) {
  const asked = lastAskedIn.get(name) ?? "";
  const isKept = sessionStorage.getItem(asked) !== null && fitsWorld(fieldsIn(asked));
  return isKept && !isRunning() ? asked : get("ask");
}

/** @param {string} asked */
function fieldsIn(asked) {
  return Object.fromEntries(new URLSearchParams(asked));
}

export function currentAnswer() {
  return answer?.question.tab === tab() ? answer : undefined;
}

/** @param {Fields} fields */
export function ask(fields) {
  const given = Object.entries({ tab: tab(), ...fields }).filter(([, value]) => value !== "");
  const text = new URLSearchParams(given).toString();
  sessionStorage.removeItem(text);
  ++timesAsked;
  if (isRunning() && !currentAnswer()) toast("The other search was stopped");
  update(
    { ask: text, row: "", ...(fields.command !== "worlds" && { stand: "", other: "" }) },
    true,
  );
  refresh();
}

/**
 * So that reload and Back do not repeat a long search.
 * @param {string} asked
 */
function remember(asked) {
  try {
    sessionStorage.setItem(asked, JSON.stringify(answer));
  } catch {
    sessionStorage.clear();
  }
}

/** @param {News} news */
function showProgress({ share, seconds_left: seconds }) {
  if (share) byId("progress", HTMLProgressElement).value = share;
  if (seconds) byId("work-left").textContent = `About ${duration(seconds)} left`;
}

/**
 * @param {string} asked
 * @param {AbortSignal} signal
 */
async function run(asked, signal) {
  /** @type {Answer} */
  const own = { question: fieldsIn(asked), rows: [], command: "" };
  answer = own;
  runningId = crypto.randomUUID();
  byId("work").hidden = false;
  byId("work-left").textContent = "Searching…";
  byId("progress").removeAttribute("value");
  try {
    await search({ ...own.question, id: runningId }, signal, (news) => {
      showProgress(news);
      Object.assign(own, {
        rows: news.rows ?? own.rows,
        command: news.command ?? own.command,
        end: news.end,
      });
      refresh();
    });
    remember(asked);
  } finally {
    if (!signal.aborted) {
      byId("work").hidden = true;
      if (!own.end) answer = undefined;
      refresh();
    }
  }
}

/** @param {() => void} onAnswered Only for what the player has just asked. */
export function startSearching(onAnswered) {
  const nextSignal = latestOnly();
  let timesRun = 0;
  watch(
    () => ({ asked: get("ask"), timesAsked }),
    ({ asked }) => {
      const signal = nextSignal();
      const isNew = timesRun !== timesAsked;
      timesRun = timesAsked;
      byId("work").hidden = true;
      answer = JSON.parse(sessionStorage.getItem(asked) ?? "null") ?? undefined;
      lastAskedIn.set(fieldsIn(asked).tab ?? tab(), asked);
      if (answer || asked === "") return;
      attempt(/** @type {Element} */ (byId(tab()).firstElementChild), async () => {
        await run(asked, signal);
        if (isNew && currentAnswer()) onAnswered();
      });
    },
  );
  byId("stop").addEventListener("click", () =>
    attempt(byId("work"), () => lookUp("stop", { id: runningId })),
  );
}
