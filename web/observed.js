// The chunks that a player has marked as slime, or as not slime.

import { byId, colour, make, toast } from "./dom.js";
import { attempt, clearError } from "./errors.js";
import { boundsOf, chunkOf, map, middleBlockOf, onPick, viewOfAll } from "./map.js";
import { latestOnly, lookUp } from "./server.js";
import { get, pick, update, watch } from "./state.js";
import { counted, notesForPlayers, packed, unpacked } from "./words.js";
import { tab } from "./world.js";

/** @import { Point } from "./server.js" */

/**
 * So that they can be read again in other units.
 * @type {{ text: string, chunks: string[] } | undefined}
 */
let lastNotes;

/** @param {"slime" | "not"} kind */
function marks(kind) {
  return new Set(get(kind).split(" ").filter(unpacked));
}

/** As `crack` reads them from a file. */
export function observedChunks() {
  const rows = [
    ...[...marks("slime")].map((at) => `${at},yes\n`),
    ...[...marks("not")].map((at) => `${at},no\n`),
  ];
  return rows.length === 0 ? "" : `chunk_x,chunk_z,slime\n${rows.join("")}`;
}

/**
 * @param {string[]} chunks
 * @param {"slime" | "not" | "neither"} kind
 */
function mark(chunks, kind) {
  const all = { slime: marks("slime"), not: marks("not") };
  for (const chunk of chunks)
    for (const [own, set] of Object.entries(all)) set[own === kind ? "add" : "delete"](chunk);
  update({ slime: [...all.slime].join(" "), not: [...all.not].join(" ") });
}

/** What is left in the box counts too, once the player searches. */
export async function addNotes() {
  const box = byId("notes", HTMLTextAreaElement);
  if (box.value.trim() === "") return;
  /** @type {{ slime: Point[], not_slime: Point[], notes: string[] }} */
  const read = await lookUp("chunks", { chunks: box.value, ...pick("blocks") });
  mark(read.slime.map(packed), "slime");
  mark(read.not_slime.map(packed), "not");
  const added = [...read.slime, ...read.not_slime];
  update({ view: viewOfAll(added.map(middleBlockOf)) });
  toast(`Marked ${counted(added.length, "chunk")}`);
  showAssumed(read.notes);
  lastNotes = { text: box.value, chunks: added.map(packed) };
  box.value = "";
}

/** @param {string[]} notes */
function showAssumed(notes) {
  byId("assumed").replaceChildren(...notesForPlayers(notes).map((note) => make("li", {}, note)));
}

async function readNotesAgain() {
  const box = byId("notes", HTMLTextAreaElement);
  if (!lastNotes || box.value.trim() !== "") return;
  mark(lastNotes.chunks, "neither");
  box.value = lastNotes.text;
  await addNotes();
}

/** @param {L.LayerGroup} layer */
function drawMarks(layer) {
  layer.clearLayers();
  for (const kind of tab() === "crack" ? /** @type {const} */ (["slime", "not"]) : []) {
    for (const text of marks(kind)) {
      const bounds = boundsOf(/** @type {Point} */ (unpacked(text)));
      const style = {
        color: colour("ink"),
        weight: 2,
        fillColor: colour("slime"),
        fillOpacity: kind === "slime" ? 1 : 0,
        interactive: false,
      };
      // From afar, a chunk would be too small to see.
      const shown = bounds.pad(Math.max(0, (2 ** -map.getZoom() * 10) / 32 - 0.5));
      L.rectangle(shown, style).addTo(layer);
      const cross = [
        [shown.getNorthWest(), shown.getSouthEast()],
        [shown.getNorthEast(), shown.getSouthWest()],
      ];
      if (kind === "not") L.polyline(cross, style).addTo(layer);
    }
  }
}

export function startObserved() {
  const form = /** @type {HTMLFormElement} */ (byId("crack").firstElementChild);
  const layer = L.layerGroup().addTo(map);
  watch(
    () => [tab(), get("slime"), get("not")],
    () => drawMarks(layer),
  );
  map.on("zoomend", () => drawMarks(layer));
  onPick((block) => {
    if (tab() !== "crack") return;
    const chunk = packed(chunkOf(block));
    if (marks("slime").has(chunk)) mark([chunk], "not");
    else mark([chunk], marks("not").has(chunk) ? "neither" : "slime");
  });
  byId("add-notes").addEventListener("click", () => attempt(form, addNotes));
  byId("blocks").addEventListener("change", () => attempt(form, readNotesAgain));
  byId("clear-marks").addEventListener("click", () => {
    lastNotes = undefined;
    showAssumed([]);
    clearError(form);
    update({ slime: "", not: "", ask: "", row: "", other: "" }, true);
  });

  const nextSignal = latestOnly();
  watch(
    () => tab() === "crack" && { chunks: observedChunks(), "knows-seed": get("known-seed") },
    (fields) =>
      attempt(byId("crack"), async () => {
        if (fields === false) return;
        const {
          slime,
          not_slime: others,
          lacking,
          are_of_bedrock: areOfBedrock,
        } = await lookUp("chunks", fields, nextSignal());
        const marked =
          counted(slime.length, "slime chunk") +
          (others.length === 0 ? "" : ` and ${others.length} without slimes`);
        const advice =
          lacking === 0
            ? "That is enough to search, and more narrow it down."
            : `You need about ${lacking} more.`;
        byId("tally").textContent =
          `${marked}. ${areOfBedrock ? "They are those of every Bedrock world: choose Bedrock, above." : advice}`;
      }),
  );
}
