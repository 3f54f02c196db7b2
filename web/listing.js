// What the list of results has: the answer to a question, or the best that the program knows.

import { middleBlockOf } from "./map.js";
import { solidRows } from "./pattern.js";
import { currentAnswer } from "./searching.js";
import { lookUp } from "./server.js";
import { get, refresh } from "./state.js";
import { counted, pairText, unpacked, withCommas } from "./words.js";
import { bedrockMask, isBedrock, tab } from "./world.js";

/** @import { Point, Row } from "./server.js" */
/** @import { Fields } from "./state.js" */

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} detail
 * @property {string} aside
 * @property {string} [seed] If it lies in another world.
 * @property {Point} [block]
 * @property {boolean} [isFarm]
 * @property {Point[]} [chunks] Those to outline.
 * @property {number} [range] In blocks, of a farm that has no plan.
 * @property {string} [slimeSeed] If it is one.
 * @property {string} [teleport]
 */

/** @type {Entry[]} */
let shipped = [];

/** @typedef {Row & { kind?: string, mask?: string, within: number | string }} BedrockRow */
/** @type {BedrockRow[]} */
let ofBedrock = [];

export async function loadShipped() {
  /** @type {BedrockRow[][]} */
  const [rows, ...lists] = await Promise.all(
    ["best-farms", "bedrock-clusters", "bedrock-farms"].map((name) =>
      lookUp("shipped", { name: `${name}.csv` }),
    ),
  );
  ofBedrock = lists.flat();
  const distinct = [...new Map(rows.map((row) => [row.seed, row])).values()];
  shipped = distinct.map((row) =>
    newWorldEntry(
      row,
      { x: row.block_x ?? 0, z: row.block_z ?? 0 },
      `${withCommas(row.distance ?? 0)} from spawn`,
    ),
  );
  refresh();
}

/**
 * @param {Row} row
 * @param {Point | undefined} block
 * @param {string} aside
 * @returns {Entry}
 */
function newWorldEntry(row, block, aside) {
  return {
    title: counted(row.blocks ?? 0, "block"),
    detail: `Seed ${row.seed}`,
    aside,
    seed: row.seed,
    block,
    isFarm: true,
  };
}

/**
 * A row names its form, unless that is the pattern as it was drawn.
 * @param {Row} row
 * @param {string} drawn
 */
function chunksOf({ x = 0, z = 0, pattern = "" }, drawn) {
  const form = pattern.endsWith("pattern") ? drawn : pattern;
  const rows = form.includes("x") ? solidRows(form) : form.split("/");
  const wanted = rows.some((row) => row.includes("#")) ? "#" : ".";
  return rows.flatMap((row, dz) =>
    [...row].flatMap((cell, dx) => (cell === wanted ? [{ x: x + dx, z: z + dz }] : [])),
  );
}

/**
 * @param {Row} row
 * @param {Fields} question
 * @returns {Entry}
 */
function entryOf(row, question) {
  const { block, teleport } = row;
  const at = block ? pairText(block) : "";
  const away = `${withCommas(row.distance ?? 0)} away`;
  if (question.command === "worlds")
    return {
      ...newWorldEntry(row, unpacked(question.farm), `under ${row.surface}`),
      title: `${counted(row.distance ?? 0, "block")} from spawn`,
    };
  if (question.hunt) return newWorldEntry(row, block, `at ${at}`);
  if (question.command === "farm" && question.mask)
    return {
      title: counted(row.chunks ?? 0, "slime chunk"),
      detail: `Around ${at}`,
      aside: away,
      block,
      teleport,
      range: question.mask === "ring" ? 128 : 44,
    };
  if (question.command === "farm")
    return {
      title: counted(row.blocks ?? 0, "block"),
      detail: `Stand at ${at}`,
      aside: away,
      block,
      isFarm: true,
    };
  if (question.suggest) {
    const chunk = { x: row.x ?? 0, z: row.z ?? 0 };
    const middle = middleBlockOf(chunk);
    return {
      title: `Chunk ${pairText(chunk)}`,
      detail: `Around block ${pairText(middle)}`,
      aside: "",
      block: middle,
      chunks: [chunk],
    };
  }
  if (question.command === "crack")
    return {
      title: row.seed ?? row.slime_seed ?? "",
      slimeSeed: row.slime_seed,
      detail: "",
      aside: row.errors ? `${counted(row.errors, "chunk")} wrong` : "",
      seed: row.seed,
    };
  const match = { block, teleport, chunks: chunksOf(row, question.pattern) };
  if (question.command === "clusters")
    return { ...match, title: counted(row.chunks ?? 0, "chunk"), detail: `At ${at}`, aside: away };
  if (question.at)
    return { ...match, title: `Seed ${row.seed}`, detail: `At ${at}`, aside: "", seed: row.seed };
  if (question.count)
    return {
      ...match,
      title: `At ${at}`,
      detail: `Seed ${row.first_seed}`,
      aside: away,
      seed: row.first_seed,
    };
  return { ...match, title: `At ${at}`, detail: `From chunk ${row.x}, ${row.z}`, aside: away };
}

/** Each once, under the least distance within which it is among the best. */
function bestOfBedrock() {
  /** @type {Fields} */
  const question =
    tab() === "farms" ? { command: "farm", mask: bedrockMask() } : { command: "clusters" };
  const wanted = question.mask ?? (get("rectangles") ? "rectangle" : "group");
  const rows = ofBedrock.filter(({ kind, mask }) => (kind ?? mask) === wanted);
  return rows
    .filter((row) => rows.find(({ x, z }) => x === row.x && z === row.z) === row)
    .map((row) => entryOf(row, question));
}

export function entries() {
  const answer = currentAnswer();
  if (answer) return answer.rows.map((row) => entryOf(row, answer.question));
  if (isBedrock() && ["farms", "clusters"].includes(tab())) return bestOfBedrock();
  return tab() === "hunt" ? shipped : [];
}

/**
 * What the address calls it, since its rank may change while a search runs.
 * @param {Entry} entry
 */
export function keyOf({ seed, slimeSeed, block }) {
  return [seed ?? slimeSeed, block?.x, block?.z].filter((part) => part !== undefined).join();
}

export function chosenEntry() {
  return entries().find((entry) => keyOf(entry) === get("row"));
}
