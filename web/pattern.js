// The grid on which a pattern is drawn: # is slime, . is not, and ? may be either.

import { byId, make } from "./dom.js";
import { get, update, watch } from "./state.js";

const side = 8;
/** @type {Record<string, { name: string, next: string }>} */
const kinds = {
  "?": { name: "either", next: "#" },
  "#": { name: "slime", next: "." },
  ".": { name: "not slime", next: "?" },
};
/** @type {Record<string, number>} */
const arrowSteps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side };

/**
 * @param {string} size Such as "3x2".
 * @returns {string[]}
 */
export function solidRows(size) {
  const [width, height] = size.split("x").map((length) => Math.min(parseInt(length), 64) || 0);
  return Array(height ?? 0).fill("#".repeat(width));
}

/** Row after row. */
function cells() {
  const drawn = get("pattern") || "2x2";
  const rows = drawn.includes("x") ? solidRows(drawn) : drawn.split("/");
  return Array.from({ length: side * side }, (_, i) => {
    const cell = rows[Math.floor(i / side)]?.[i % side];
    return cell in kinds ? cell : "?";
  });
}

/** @param {string[]} all */
function rowsOf(all) {
  return Array.from({ length: side }, (_, row) => all.slice(row * side, (row + 1) * side).join(""));
}

/** Without the rows and columns around it that say nothing. */
export function drawnPattern() {
  const rows = rowsOf(cells());
  const saysSomething = (/** @type {string} */ row) => /[#.]/.test(row);
  if (!rows.some(saysSomething)) throw new Error("--pattern: click some chunks to draw a pattern");
  const used = rows.slice(rows.findIndex(saysSomething), rows.findLastIndex(saysSomething) + 1);
  const west = Math.min(...used.filter(saysSomething).map((row) => row.search(/[#.]/)));
  const east = Math.max(...used.map((row) => row.replace(/\?+$/, "").length));
  return used.map((row) => row.slice(west, east)).join("/");
}

export function startPattern() {
  const buttons = cells().map((_, i) => {
    const onclick = () => {
      const all = cells();
      all[i] = kinds[all[i]].next;
      update({
        pattern:
          rowsOf(all)
            .join("/")
            .replace(/\?+(\/|$)/g, "$1")
            .replace(/\/+$/, "") || "?",
      });
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (!(event.key in arrowSteps)) return;
      event.preventDefault();
      buttons[i + arrowSteps[event.key]]?.focus();
    };
    // The whole grid is one stop for the Tab key.
    const onfocus = () =>
      buttons.forEach((button, other) => (button.tabIndex = other === i ? 0 : -1));
    return make("button", {
      type: "button",
      tabIndex: i === 0 ? 0 : -1,
      onclick,
      onkeydown,
      onfocus,
    });
  });
  byId("cells").append(...buttons);
  watch(cells, (all) =>
    all.forEach((cell, i) => {
      const ariaLabel = `Row ${Math.floor(i / side) + 1}, column ${(i % side) + 1}: ${kinds[cell].name}`;
      Object.assign(buttons[i], { value: cell, textContent: cell === "." ? "×" : "", ariaLabel });
    }),
  );
  for (const preset of byId("presets").querySelectorAll("button"))
    preset.addEventListener("click", () => update({ pattern: preset.value }));
}
