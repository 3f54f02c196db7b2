// The list of results and their pins on the map, which follow each other.

import { byId, colour, copy, download, make, say } from "./dom.js";
import { entries, keyOf } from "./listing.js";
import { boundsOf, map, middleOf, viewOf, viewOfAll } from "./map.js";
import { observedChunks } from "./observed.js";
import { currentAnswer } from "./searching.js";
import { get, update, watch } from "./state.js";
import { counted, notesForPlayers, packed, withCommas } from "./words.js";
import {
  bedrockMask,
  fitsWorld,
  kindFields,
  kindNames,
  scoreFields,
  scoreNames,
  tab,
} from "./world.js";

/** @import { Entry } from "./listing.js" */
/** @import { Answer } from "./searching.js" */

const mostPins = 200;
/** @type {Record<string, [string, string]>} The words on each button, and its file's name. */
const fileKinds = {
  csv: ["CSV", "results.csv"],
  xaero: ["Xaero waypoints", "xaero-waypoints.txt"],
  voxelmap: ["VoxelMap waypoints", "voxelmap.points"],
  journeymap: ["JourneyMap waypoints", "journeymap-waypoints.txt"],
  chunks: ["Your chunks", "chunks.csv"],
};

/** @type {(L.Marker | undefined)[]} */
let pins = [];

/** @param {number} index */
function choose(index) {
  const { seed = "", block, isFarm, range } = entries()[index];
  const zoom = (isFarm || range === 128 ? 1 : 2) - (map.getSize().x < 700 ? 1 : 0);
  update(
    {
      row: keyOf(entries()[index]),
      other: seed,
      stand: isFarm && block ? packed(block) : "",
      ...(block && { view: viewOf(block, zoom, true) }),
    },
    true,
  );
  // In a narrow window, the map is above the list.
  byId("map").scrollIntoView({ block: "nearest" });
}

/** Those in the world that is open. */
function places() {
  return entries().flatMap(({ seed, block }) => (block && !seed ? [block] : []));
}

function showAll() {
  update({ view: viewOfAll(places()), row: "", stand: "" });
}

export function showNewAnswer() {
  if (places().length !== 0) showAll();
  else if (entries()[0]?.block && get("row") === "") choose(0);
  (byId("rows").children[2] ?? byId("results")).scrollIntoView({ block: "nearest" });
}

/**
 * @param {Entry} entry
 * @param {number} index
 */
function rowItem({ title, detail, aside }, index) {
  const light = (/** @type {boolean} */ isLit) => () =>
    pins[index]?.getElement()?.classList.toggle("lit", isLit);
  const button = make(
    "button",
    {
      onclick: () => choose(index),
      onmouseenter: light(true),
      onfocus: light(true),
      onmouseleave: light(false),
      onblur: light(false),
    },
    make("span", { className: "rank" }, `${index + 1} `),
    make("b", {}, `${title} `),
    make("span", { className: "aside" }, `${aside} `),
    make("span", { className: "hint" }, detail),
  );
  return make("li", {}, button);
}

/** @param {L.LayerGroup} layer */
function drawEntries(layer) {
  const chosen = entries().findIndex((entry) => keyOf(entry) === get("row"));
  layer.clearLayers();
  pins = entries()
    .slice(0, mostPins)
    .map(({ seed, block, chunks = [], isFarm, range }, index) => {
      const isChosen = index === chosen;
      if (!block || (seed ?? "") !== get("other") || (seed && !isChosen)) return undefined;
      for (const chunk of chunks)
        L.rectangle(boundsOf(chunk), {
          color: colour("ink"),
          weight: 2,
          fill: false,
          interactive: false,
        }).addTo(layer);
      if (isChosen && range)
        L.circle(middleOf(block), {
          radius: range,
          color: colour("pin"),
          fillOpacity: 0.1,
          interactive: false,
        }).addTo(layer);
      if (isChosen && isFarm) return undefined;
      const icon = L.divIcon({ className: "pin", iconSize: [26, 26], html: String(index + 1) });
      const corner = chunks.length === 0 ? middleOf(block) : L.latLng(block.z - 8, block.x - 8);
      return L.marker(corner, { icon, keyboard: false, zIndexOffset: -index * 50 })
        .on("click", () => choose(index))
        .addTo(layer);
    });
  for (const [index, button] of byId("rows").querySelectorAll("button").entries()) {
    button.ariaCurrent = String(index === chosen);
    if (button.ariaCurrent === "true" && innerWidth > 760)
      button.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Answer | undefined} answer */
function titleOf(answer) {
  if (!answer) return tab() === "hunt" ? "The best seeds known" : "The best in Bedrock";
  const { question, rows, end } = answer;
  if (!end) return "The best so far";
  if (question.suggest) return "Chunks to check next";
  const isSeeds =
    question.hunt ||
    question.at ||
    question.count ||
    ["crack", "worlds"].includes(question.command);
  const noun = { farm: "farm", clusters: "cluster" }[question.command] ?? "place";
  const seed = question.command === "crack" && question.seed ? "slime seed" : "seed";
  const title = end.count === 0 ? "Nothing found" : counted(end.count, isSeeds ? seed : noun);
  if (end.stopped) return `${title}, before it was stopped`;
  return rows.length < end.count
    ? `${title}, of which the first ${withCommas(rows.length)}`
    : title;
}

/** @param {Answer} answer */
function whatToTry({ question, end }) {
  if (end?.stopped) return "Search again, and let it run for longer.";
  if (question.command === "crack") return "";
  if (question.command === "worlds") return "Try fewer floors, or another place to stand.";
  if (["farm", "clusters"].includes(question.command)) return "Try a greater distance.";
  if (question.at)
    return "No seed has that pattern there. Try “as near as can be”, or a pattern with fewer slime chunks.";
  return question.count
    ? "Try a pattern with fewer slime chunks."
    : "Each further slime chunk makes a pattern ten times as rare. Try fewer, allow turns, or look in new worlds.";
}

/** @param {Answer} answer */
function notesOn({ question, end }) {
  const notes = notesForPlayers(end?.notes ?? []);
  if (question.hunt)
    notes.unshift("A hunt tries only the likeliest seeds, so better ones may exist.");
  else if (question.at && end?.count && !end.stopped)
    notes.unshift(
      end.complete ? "These are all the seeds that have it." : "More seeds may have it too.",
    );
  else if (end && !end.complete)
    notes.unshift("The search did not finish, so some may be missing.");
  return notes;
}

/** @param {Answer | undefined} answer */
function describeAnswer(answer) {
  const end = answer?.end;
  const count = entries().length;
  byId("results").hidden = count === 0 && !end;
  byId("results-title").textContent = titleOf(answer);
  byId("show-all").hidden = places().length === 0;
  say("empty", answer && end && count === 0 ? whatToTry(answer) : "");
  const onShipped =
    tab() === "hunt"
      ? "For default worlds from 1.21.2 on. None loses a block at y = -63."
      : "The best within 1,000 blocks of 0, 0 come first, and those of the whole world last.";
  const notes = answer ? notesOn(answer) : [onShipped];
  byId("result-notes").replaceChildren(...notes.map((note) => make("li", {}, note)));
  byId("suggest").hidden = !(
    answer?.question.command === "crack" &&
    !answer.question.suggest &&
    !answer.question.seed &&
    count > 1
  );
  byId("exports").hidden = !end;
  byId("summary").textContent = end?.summary ?? "";
  byId("command").textContent = answer?.command ?? "";
  const files = Object.entries({
    ...end?.files,
    ...(answer?.question.chunks && { chunks: answer.question.chunks }),
  });
  byId("files").replaceChildren(
    ...files.map(([kind, text]) =>
      make("button", { onclick: () => download(fileKinds[kind][1], text) }, fileKinds[kind][0]),
    ),
  );
}

/** Empty if the list is for the settings as they are. */
function whyOutdated() {
  const question = currentAnswer()?.question;
  /** @type {import("./state.js").Fields} */
  const now = { ...kindFields(), ...scoreFields(), chunks: observedChunks(), mask: bedrockMask() };
  if (get("known-seed")) now.seed = get("known-seed");
  const farm = [...kindNames, ...scoreNames];
  if (!question)
    return tab() === "hunt" && farm.some((name) => now[name])
      ? "These figures are for the usual settings. The map shows them with yours."
      : "";
  const kind = question.edition ? [] : kindNames;
  const crack = ["chunks", "seed", ...(question.seed ? [] : ["slime-seed"])];
  const used =
    { crack, solve: kind, clusters: kind }[question.command] ?? (question.mask ? ["mask"] : farm);
  const isCurrent = fitsWorld(question) && used.every((name) => now[name] === question[name]);
  return isCurrent ? "" : "The settings have changed since this search.";
}

export function startResults() {
  const layer = L.layerGroup().addTo(map);
  watch(entries, (all) => byId("rows").replaceChildren(...all.map(rowItem)));
  watch(
    () => [entries(), get("row"), get("other")],
    () => drawEntries(layer),
  );
  watch(
    () => [currentAnswer()?.question, currentAnswer()?.end?.summary, entries().length, tab()],
    () => describeAnswer(currentAnswer()),
  );
  watch(whyOutdated, (why) => say("outdated", why));
  byId("show-all").addEventListener("click", showAll);
  byId("copy-command").addEventListener("click", () => copy(currentAnswer()?.command ?? ""));
}
