// Numbers and the program's messages, as a player reads them.

/** @import { Point } from "./server.js" */

/** @param {number} number */
export function withCommas(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Point} point */
export function pairText({ x, z }) {
  return `${x}, ${z}`;
}

/**
 * As the address and the program take it.
 * @param {Point} point
 */
export function packed({ x, z }) {
  return `${x},${z}`;
}

/**
 * @param {string} text
 * @returns {Point | undefined}
 */
export function unpacked(text) {
  const [x, z] = text.split(",").map(Number);
  return Number.isFinite(x) && Number.isFinite(z) ? { x, z } : undefined;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return counted(Math.ceil(seconds), "second");
  if (seconds < 5400) return counted(Math.round(seconds / 60), "minute");
  return seconds < 172_800
    ? counted(Math.round(seconds / 3600), "hour")
    : counted(Math.round(seconds / 86_400), "day");
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.:?]$/.test(text) ? "" : ".");
}

/**
 * Advice that names an option, and the same for this page.
 * @type {[RegExp, string][]}
 */
const advice = [
  [/^(Note: | +- )/, ""],
  [
    /give it with --seed-text/,
    "tick “Take the seed exactly as it is typed”, under Version and server",
  ],
  [/give (a save with|its|a) --save( PATH)?(, or --center X,Z)?/, "open the save"],
  [/or find it with --seed/, "or find it by typing the world's seed here"],
  [/(so )?give it with --slime-seed/, "$1type it under Version and server"],
  [/`show --edition bedrock` draws the others/, "Choose Bedrock, above, to see the others"],
  [/--errors auto allows for that/, "tick “Some of them may be wrong”"],
  [/: allow for that with --not-slime-errors/, ""],
  [/(for blocks, add|see) --blocks/, "tick “Bare numbers are blocks”"],
  [/leave out --blocks/, "untick “Bare numbers are blocks”"],
  [/leave out --full-seeds/, "untick “The seed box was left blank”"],
  [
    /If the seed box was left blank, --full-seeds lists/,
    "If the seed box was left blank, tick that for",
  ],
  [
    /Add those that are slime to your file.*/,
    "Mark each on the map as slime or not, and search again.",
  ],
  [/^--place:1: /, ""],
  [/(^|\s)--\w+:(\d+): /, "$1line $2: "],
  [/^--[\w-]+: /, ""],
  [/ \((rows are x|for a pattern).*\)/, ""],
  [/each of --floors/, "each floor"],
  [/\ban? (?=--)/, ""],
  [/for x y z, add --columns 1,3/, "for x y z, put the line “x y z” above them"],
  [/: add a header, or --columns.*/, ": put a line such as “x,y,z” above them"],
  [/[,;] (or confirm with|for x,y,z add|if x and z are columns[^;]*, add) --columns.*/, ""],
  [/, or a radius of about [\d,]+ chunks/, ""],
];

/**
 * Options become the names of their fields. What a user typed, which is in quotes, stays.
 * @param {string} message
 * @param {Element} [near] Its fields go first.
 */
export function inPlayersWords(message, near) {
  const advised = advice.reduce((text, [from, to]) => text.replace(from, to), message);
  return sentence(
    advised.replace(/"[^"]*"|--([a-z-]+)/g, (whole, option) => {
      const called = option && fieldOf(option, near)?.dataset.called;
      return called ? called.toLowerCase() : whole;
    }),
  );
}

/**
 * @param {string} option
 * @param {Element} [near]
 * @returns {HTMLElement | null}
 */
export function fieldOf(option, near) {
  const selector = `[data-option~="${option}"]`;
  if (near instanceof HTMLElement && near.matches(selector)) return near;
  return near?.querySelector(selector) ?? document.querySelector(`#world ${selector}`);
}

/**
 * Those that are of use without a terminal.
 * @param {string[]} notes
 */
export function notesForPlayers(notes) {
  const ofTerminal =
    /^(Using |No area is given|The spawn is|The player is|For the first row|After |This will take|Chance alone|-?\d+ rejects)|--|`/;
  return notes.map((note) => inPlayersWords(note)).filter((note) => !ofTerminal.test(note));
}
