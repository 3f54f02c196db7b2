// The card that tells of the chosen farm, place or seed. On paper it is the farm's plan.

import { byId, copy, make } from "./dom.js";
import { currentPlan } from "./farm.js";
import { chosenEntry } from "./listing.js";
import { chunkOf } from "./map.js";
import { ask } from "./searching.js";
import { get, update, watch } from "./state.js";
import { counted, packed, pairText, withCommas } from "./words.js";
import { kindFields, openWorld, scoreFields, shownWorld } from "./world.js";

/** @import { Plan } from "./farm.js" */
/** @import { Entry } from "./listing.js" */
/** @import { Point } from "./server.js" */

/** @typedef {Record<string, (() => unknown) | false | undefined>} Actions By the words on their buttons. */

/**
 * @param {string} tag
 * @param {Record<string, number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {Plan | undefined} plan */
function showDigs(plan) {
  const drawing = byId("plan-drawing", SVGSVGElement);
  const digs = plan?.digs ?? [];
  const corners = digs.map(({ chunk }) => ({ x: 16 * chunk.x, z: 16 * chunk.z }));
  const rows = digs.map(({ blocks, percent_so_far: percent, rim, sulfur }, i) =>
    make(
      "tr",
      {},
      make("td", {}, `${i + 1}${rim ? " *" : ""}${sulfur ? " †" : ""}`),
      make("td", {}, pairText(corners[i])),
      make(
        "td",
        { className: "on-paper" },
        pairText({ x: corners[i].x + 15, z: corners[i].z + 15 }),
      ),
      make("td", {}, withCommas(blocks)),
      make("td", {}, `${percent}%`),
    ),
  );
  byId("dig-rows").replaceChildren(...rows);
  const notes = [
    digs.some(({ rim }) => rim) && "* At the rim: it gets only slimes that stray in.",
    digs.some(({ sulfur }) => sulfur) && "† Partly in sulfur caves, where fewer slimes spawn.",
  ];
  byId("dig-notes").textContent = notes.filter(Boolean).join(" ");
  drawing.replaceChildren();
  if (!plan) return void (byId("digs").hidden = true);
  drawing.setAttribute("viewBox", "-146 -146 292 292");
  for (const [i, corner] of corners.entries()) {
    const [x, y] = [corner.x - plan.stand.x - 0.5, corner.z - plan.stand.z - 0.5];
    drawing.append(
      shape("rect", { x, y, width: 16, height: 16 }),
      shape("text", { x: x + 8, y: y + 8 }, String(i + 1)),
    );
  }
  drawing.append(
    ...[plan.outer, plan.inner, 1].map((r) => shape("circle", { r })),
    shape("text", { x: -125, y: -135 }, "↑ North"),
  );
}

/**
 * @param {Plan} plan
 * @returns {Record<string, string | false>}
 */
function factsOfFarm(plan) {
  return {
    "Stand at": `${plan.stand.x}, ${plan.y}, ${plan.stand.z}`,
    "Slimes' feet at y": plan.floors.join(", "),
    "Lost to biomes": plan.lost !== 0 && counted(plan.lost, "block"),
    "Nether portal": pairText(plan.portal),
    "Simulation distance": `${plan.simulation_distance} or more`,
    Above: plan.surface !== "" && plan.surface.replace("mushroom", "mushroom fields"),
    Seed: plan.seed,
  };
}

/**
 * @param {Plan} plan
 * @returns {Actions}
 */
function actionsOfFarm({ stand, y, teleport, digs }) {
  return {
    "Copy coordinates": () => copy(`${stand.x} ${y} ${stand.z}`),
    "Copy teleport": () => copy(teleport),
    [`${counted(digs.length, "chunk")} to dig`]:
      digs.length !== 0 && (() => (byId("digs").hidden = !byId("digs").hidden)),
    "Print the plan": () => print(),
  };
}

/**
 * @param {string} seed
 * @param {Point | undefined} block
 * @returns {Actions}
 */
function actionsOfWorld(seed, block) {
  const canStart = block !== undefined && shownWorld()?.facts.computes_biomes === true;
  return {
    "Copy seed": () => copy(seed),
    "Open this world": () => openWorld({ seed, stand: get("stand"), view: get("view") }),
    "Move the spawn here":
      canStart &&
      (() =>
        ask({ command: "worlds", seed, ...kindFields(), ...scoreFields(), farm: packed(block) })),
  };
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {Record<string, string | false | undefined>} facts
 * @param {Actions} actions
 */
function fill(title, hint, facts, actions) {
  byId("card-title").textContent = title;
  byId("card-hint").textContent = hint;
  byId("facts").replaceChildren(
    ...Object.entries(facts).flatMap(([name, text]) =>
      text ? [make("div", {}, make("dt", {}, name), make("dd", {}, text))] : [],
    ),
  );
  byId("card-actions").replaceChildren(
    ...Object.entries(actions).flatMap(([words, onclick]) =>
      onclick ? [make("button", { onclick }, words)] : [],
    ),
  );
}

/** @param {{ plan?: Plan, entry?: Entry, other: string }} chosen */
function showCard({ plan, entry, other }) {
  byId("card").hidden = !plan && (!entry || entry.isFarm === true);
  showDigs(plan);
  const block = plan?.stand ?? entry?.block;
  const ofWorld = other ? actionsOfWorld(other, block) : {};
  if (plan) {
    fill(
      counted(plan.blocks, "spawning block"),
      "Drag the marker to stand elsewhere.",
      factsOfFarm(plan),
      { ...ofWorld, ...actionsOfFarm(plan) },
    );
  } else if (entry?.slimeSeed) {
    const { slimeSeed } = entry;
    fill(
      "A slime seed that fits",
      "",
      { "Slime seed": slimeSeed },
      {
        "Copy slime seed": () => copy(slimeSeed),
        "Open this world": () => openWorld({ seed: get("known-seed"), "slime-seed": slimeSeed }),
      },
    );
  } else if (entry) {
    const { teleport, chunks, range } = entry;
    const facts = {
      Block: block && pairText(block),
      Chunk: block && pairText(chunkOf(block)),
      Seed: other,
    };
    const title = range ? entry.title : "A seed that fits";
    fill(chunks ? counted(chunks.length, "chunk") : title, "", facts, {
      ...ofWorld,
      "Copy coordinates": block && (() => copy(`${block.x} ~ ${block.z}`)),
      "Copy teleport": teleport !== undefined && (() => copy(teleport)),
    });
  }
}

export function startCard() {
  watch(
    () => ({
      plan: currentPlan(),
      entry: chosenEntry(),
      other: get("other"),
      isKnown: shownWorld() !== undefined,
    }),
    showCard,
  );
  const close = () => update({ row: "", stand: "", other: "" });
  byId("close-card").addEventListener("click", close);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
