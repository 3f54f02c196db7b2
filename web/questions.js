// Turns each tab's form into a question, whose fields are options of the command line.

import { byId } from "./dom.js";
import { onSubmit } from "./errors.js";
import { placeNamed } from "./map.js";
import { addNotes, observedChunks } from "./observed.js";
import { drawnPattern } from "./pattern.js";
import { ask, questionFor } from "./searching.js";
import { get, pick, update, watch } from "./state.js";
import { packed } from "./words.js";
import {
  bedrockMask,
  hasWorld,
  isBedrock,
  kindFields,
  scoreFields,
  tab,
  worldFields,
  worlds,
} from "./world.js";

/** @import { Fields } from "./state.js" */

function requiredWorld() {
  if (!hasWorld()) throw new Error("--seed: type a seed first, or open a save");
  return worldFields();
}

/**
 * The world, and where in it to look for how many.
 * @param {string} usualRadius Empty leaves it to the program.
 * @returns {Promise<Fields>}
 */
async function areaFields(usualRadius) {
  const where = get("where");
  const question = { ...requiredWorld(), ...pick("top") };
  if (where === "world") return { ...question, world: "on" };
  const radius = get("radius") || usualRadius;
  const spawn = radius && worlds.open?.spawn ? "spawn" : "";
  return {
    ...question,
    ...(radius && { radius, shape: "circle" }),
    center: where === "point" ? packed(await placeNamed(get("point"))) : where || spawn,
  };
}

/** @returns {Promise<Fields>} */
async function farmsQuestion() {
  const score = isBedrock() ? { mask: bedrockMask() } : scoreFields();
  return { command: "farm", ...(await areaFields("")), ...score };
}

/** @returns {Promise<Fields>} */
async function clustersQuestion() {
  const area = await areaFields(byId("radius", HTMLInputElement).placeholder);
  return { command: "clusters", ...area, ...pick("rectangles") };
}

/** @returns {Promise<Fields>} */
async function patternsQuestion() {
  const question = { command: "solve", pattern: drawnPattern(), ...pick("rotate", "mirror") };
  const spawn = get("worlds") === "" && worlds.open?.spawn ? "spawn" : "0,0";
  const place = get("place") ? packed(await placeNamed(get("place"))) : spawn;
  if (get("worlds") === "at") return { ...question, ...kindFields(), at: place, limit: "20" };
  const nearest = { ...question, center: place, nearest: "10" };
  return get("worlds") === "near"
    ? { ...nearest, ...kindFields(), count: "on" }
    : { ...nearest, ...requiredWorld() };
}

/** @returns {Promise<Fields>} */
async function huntQuestion() {
  const radius = get("hunt-radius") || byId("hunt-radius", HTMLInputElement).placeholder;
  return {
    command: "farm",
    hunt: "on",
    ...kindFields(),
    ...scoreFields(),
    radius,
    shape: "circle",
    "time-limit": get("seconds"),
  };
}

/** @returns {Promise<Fields>} */
async function crackQuestion() {
  await addNotes();
  if (observedChunks() === "")
    throw new Error("--chunks: mark some slime chunks first, or paste them here");
  const question = { command: "crack", chunks: observedChunks(), errors: get("errors") && "auto" };
  return get("known-seed")
    ? { ...question, seed: get("known-seed") }
    : { ...question, ...pick("slime-seed"), "full-seeds": get("rolled") };
}

const questions = {
  farms: farmsQuestion,
  clusters: clustersQuestion,
  patterns: patternsQuestion,
  hunt: huntQuestion,
  crack: crackQuestion,
};

function startTabs() {
  const tabs = [...byId("tabs").querySelectorAll("button")];
  for (const [i, button] of tabs.entries()) {
    button.addEventListener("click", () => {
      if (button.value !== tab())
        update(
          {
            tab: button.value === "farms" ? "" : button.value,
            ask: questionFor(button.value),
            row: "",
            other: "",
            stand: "",
          },
          true,
        );
    });
    button.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs[(i + (key === "ArrowLeft" ? tabs.length - 1 : 1)) % tabs.length];
      next.focus();
      next.click();
    });
  }
  watch(tab, (shown) => {
    if (shown === "farms" || shown === "clusters")
      byId(shown).firstElementChild?.prepend(byId("area"));
    for (const button of tabs) {
      Object.assign(button, {
        ariaSelected: String(button.value === shown),
        tabIndex: button.value === shown ? 0 : -1,
      });
      byId(button.value).hidden = button.value !== shown;
    }
  });
}

export function startQuestions() {
  startTabs();
  for (const [name, questionOf] of Object.entries(questions))
    onSubmit(/** @type {HTMLFormElement} */ (byId(name).firstElementChild), async () =>
      ask(await questionOf()),
    );
  byId("suggest").addEventListener("click", async () =>
    ask({ ...(await crackQuestion()), suggest: "10" }),
  );
  watch(
    () => get("where"),
    (where) => {
      byId("point-field").hidden = where !== "point";
      byId("radius-field").hidden = where === "world";
    },
  );
}
