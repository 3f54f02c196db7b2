// The world that is open, and the one that the map shows.

import { byId, make, say } from "./dom.js";
import { attempt, clearAllErrors, onSubmit } from "./errors.js";
import { latestOnly, lookUp } from "./server.js";
import { get, pick, refresh, update, watch } from "./state.js";
import { counted, notesForPlayers, pairText } from "./words.js";

/** @import { Point } from "./server.js" */
/** @import { Fields } from "./state.js" */

/**
 * @typedef {object} Facts
 * @property {string} seed In Bedrock edition, "bedrock".
 * @property {string} [name]
 * @property {string | null} minecraft
 * @property {string | null} world_type
 * @property {number | null} spawn_x
 * @property {number | null} spawn_z
 * @property {Point} [player]
 * @property {number | null} slime_seed
 * @property {number[]} floors
 * @property {number[]} range
 * @property {number} spawn_range
 * @property {boolean} computes_biomes
 * @property {boolean} has_ground
 * @property {string[]} notes
 */

/** @typedef {{ fields: Fields, facts: Facts, spawn?: Point }} KnownWorld */

/**
 * Each is there once the program has accepted it. The other is that of a result.
 * @type {{ open?: KnownWorld, other?: KnownWorld }}
 */
export const worlds = {};

/** Who looks for a seed has no world yet. */
export function shownWorld() {
  if (get("other")) return worlds.other?.fields.seed === get("other") ? worlds.other : undefined;
  return tab() === "crack" ? undefined : worlds.open;
}

export function tab() {
  return get("tab") || "farms";
}

/** It was chosen, or the save or the link is of it. */
export function isBedrock() {
  return get("edition") !== "" || worlds.open?.facts.seed === "bedrock";
}

export function bedrockMask() {
  return get("reach") || "5x5";
}

export const kindNames = ["minecraft", "world-type", "slime-seed"];
export const scoreNames = ["floors", "height", "range", "spawn-range"];

export function kindFields() {
  return pick(...kindNames);
}

export function scoreFields() {
  return pick(...scoreNames);
}

/** @returns {Fields} */
export function worldFields() {
  if (get("edition")) return pick("edition");
  return {
    ...pick("save"),
    ...(get("seed") && { [get("exact") ? "seed-text" : "seed"]: get("seed") }),
    ...kindFields(),
  };
}

/**
 * Whether it is about the world that is open, or about none.
 * @param {Fields} question
 */
export function fitsWorld(question) {
  const names = ["seed", "seed-text", "save", "edition"];
  const isOfOwnWorld =
    !["worlds", "crack"].includes(question.command) && names.some((name) => name in question);
  return !isOfOwnWorld || names.every((name) => question[name] === worldFields()[name]);
}

export function hasWorld() {
  return get("seed") + get("save") + get("edition") !== "";
}

/** @param {Fields} world Its seed or its save, and what else is to change. */
export function openWorld(world) {
  const cleared = ["seed", "save", "edition", "other", "ask", "row", "stand", "view", "where"].map(
    (name) => [name, ""],
  );
  clearAllErrors();
  update(
    {
      ...Object.fromEntries(cleared),
      tab: ["clusters", "patterns"].includes(tab()) ? tab() : "",
      ...world,
    },
    true,
  );
}

/**
 * @param {"open" | "other"} which
 * @param {() => Fields | undefined} look
 */
function followWorld(which, look) {
  const nextSignal = latestOnly();
  watch(look, async (fields) => {
    const signal = nextSignal();
    worlds[which] = undefined;
    await attempt(byId(which === "open" ? "world" : "results"), async () => {
      if (!fields) return;
      /** @type {Facts} */
      const facts = await lookUp("world", fields, signal);
      const spawn =
        facts.spawn_x === null ? undefined : { x: facts.spawn_x, z: facts.spawn_z ?? 0 };
      worlds[which] = { fields, facts, spawn };
    });
    refresh();
  });
}

/** @param {KnownWorld | undefined} world */
function describe(world) {
  const facts = world?.facts;
  const parts = [
    facts?.name,
    isBedrock() && "Every Bedrock world has these slime chunks",
    facts && !isBedrock() && facts.seed !== get("seed") && `Seed ${facts.seed}`,
    world?.spawn && `Spawn ${get("save") ? "at" : "near"} ${pairText(world.spawn)}`,
  ];
  say("world-line", parts.filter(Boolean).join(" · "));
  const notes = notesForPlayers(facts?.notes ?? []);
  if (
    facts?.world_type &&
    !facts.computes_biomes &&
    !["flat", "single-biome"].includes(facts.world_type)
  )
    notes.push(
      `This world's biomes cannot be computed, so ${facts.has_ground ? "only those in its save count" : "none count"}.`,
    );
  byId("world-notes").replaceChildren(...notes.map((note) => make("li", {}, note)));
  say(
    "version-now",
    [
      facts && (facts.minecraft ?? "Before 1.9"),
      facts?.world_type?.replace("-", " "),
      get("slime-seed") && "slime seed",
    ]
      .filter(Boolean)
      .join(", "),
  );
  say(
    "spawning-now",
    facts
      ? facts.floors.length === 1
        ? `y = ${facts.floors[0]}`
        : counted(facts.floors.length, "floor")
      : "",
  );
  for (const id of ["version", "spawning"]) byId(id).hidden = isBedrock();
  byId("seed-form").hidden = get("edition") !== "";
  byId("reach-field").hidden = !isBedrock();
  byId("near-player").hidden = !facts?.player;
  document.title = facts
    ? `${facts.name || (isBedrock() ? "Bedrock" : facts.seed)} · Slime map`
    : "Slime map";
  if (!facts) return;
  const usual = {
    minecraft: facts.minecraft ?? "",
    floors: facts.floors.join(", "),
    range: [...new Set(facts.range)].join(", "),
    "spawn-range": String(facts.spawn_range),
  };
  for (const [id, text] of Object.entries(usual))
    if (!get(id)) byId(id, HTMLInputElement).placeholder = text;
}

export function startWorld() {
  const seed = byId("seed", HTMLInputElement);
  const openTyped = async () => {
    if (seed.value.trim() !== get("seed")) openWorld({ seed: seed.value.trim() });
  };
  onSubmit(byId("seed-form", HTMLFormElement), openTyped);
  seed.addEventListener("change", openTyped);
  watch(
    () => get("seed"),
    (text) => (seed.value = text),
  );
  byId("editions").addEventListener("input", ({ target }) =>
    openWorld({ ...pick("seed"), edition: /** @type {HTMLInputElement} */ (target).value }),
  );
  byId("example").addEventListener("click", () => openWorld({ seed: "1234" }));
  watch(
    () =>
      !hasWorld() &&
      !get("other") &&
      tab() !== "crack" &&
      (tab() === "hunt" || get("ask") ? "choose-seed" : "welcome"),
    (shown) => ["welcome", "choose-seed"].forEach((id) => (byId(id).hidden = id !== shown)),
  );

  followWorld("open", () =>
    hasWorld() ? { ...worldFields(), ...(get("edition") ? {} : scoreFields()) } : undefined,
  );
  followWorld("other", () =>
    get("other") ? { seed: get("other"), ...kindFields(), ...scoreFields() } : undefined,
  );
  watch(
    () => [worlds.open, get("slime-seed"), get("edition")],
    () => describe(worlds.open),
  );
}
