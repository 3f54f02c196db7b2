// Puts each error beside the field that it is about.

import { make, say } from "./dom.js";
import { Unreachable } from "./server.js";
import { fieldOf, inPlayersWords } from "./words.js";

/** @type {Map<Element, () => void>} */
const removers = new Map();
let errorsShown = 0;

/** @param {Element} origin */
export function clearError(origin) {
  removers.get(origin)?.();
  removers.delete(origin);
}

export function clearAllErrors() {
  for (const origin of [...removers.keys()]) clearError(origin);
}

/**
 * @param {unknown} error
 * @param {Element} origin The part of the page that has asked. It has one error at a time.
 */
export function showError(error, origin) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  const text = inPlayersWords(error.message, origin);
  if (error instanceof Unreachable) return say("trouble", text);
  clearError(origin);
  const field = fieldOf(/--([a-z-]+)/.exec(error.message)?.[1] ?? "none", origin);
  // Two parts of the page may stumble over the same field.
  if (field?.querySelector(".error")?.textContent === text) return;
  const line = make("p", { className: "error", role: "alert", id: `error-${++errorsShown}` }, text);
  (field ?? origin).append(line);
  const details = field?.closest("details");
  if (details) details.open = true;
  const input = field?.querySelector("input, select, textarea");
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", line.id);
  removers.set(origin, () => {
    line.remove();
    input?.removeAttribute("aria-invalid");
    input?.removeAttribute("aria-errormessage");
  });
  line.scrollIntoView({ block: "nearest" });
}

/**
 * Does the work, and shows its error in place of the last.
 * @param {Element} origin
 * @param {() => Promise<unknown>} work
 */
export async function attempt(origin, work) {
  clearError(origin);
  try {
    await work();
  } catch (error) {
    showError(error, origin);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} work
 */
export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, work);
  });
}
