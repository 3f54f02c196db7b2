// All that the page shows follows from its address, so that reload and Back work.

/** @typedef {Record<string, string>} Fields */

let state = new URLSearchParams(location.hash.slice(1));

/** @type {(() => void)[]} */
const watchers = [];

/**
 * @param {string} name
 * @returns {string} Empty if it is not set.
 */
export function get(name) {
  return state.get(name) ?? "";
}

/**
 * Those that are set.
 * @param {string[]} names
 * @returns {Fields}
 */
export function pick(...names) {
  return Object.fromEntries(names.filter(get).map((name) => [name, get(name)]));
}

/**
 * @param {Fields} changes An empty value removes its name.
 * @param {boolean} [isStep] Whether Back should undo it.
 */
export function update(changes, isStep = false) {
  const before = state.toString();
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") state.delete(name);
    else state.set(name, value);
  }
  if (state.toString() === before) return;
  history[isStep ? "pushState" : "replaceState"](
    null,
    "",
    `#${state.toString().replaceAll("%2C", ",")}`,
  );
  refresh();
}

/**
 * Calls `show` at the first refresh, and at each one at which `look` gives something new.
 * @template T
 * @param {() => T} look
 * @param {(seen: T) => unknown} show
 */
export function watch(look, show) {
  /** @type {string | undefined} */
  let last;
  watchers.push(() => {
    const seen = look();
    const text = JSON.stringify([seen]);
    if (text === last) return;
    last = text;
    show(seen);
  });
}

/** For what watchers look at beside the address. */
export function refresh() {
  for (const watcher of watchers) watcher();
}

/** Keeps each control that has a name equal to the state of that name. */
export function bindControls() {
  for (const control of document.querySelectorAll("input[name], select[name]")) {
    const input = /** @type {HTMLInputElement} */ (control);
    const isTicked = input.type === "checkbox" || input.type === "radio";
    input.addEventListener("change", () =>
      update({ [input.name]: isTicked && !input.checked ? "" : input.value.trim() }),
    );
    watch(
      () => get(input.name),
      (value) => {
        if (isTicked) input.checked = value === input.value;
        else input.value = value;
      },
    );
  }
}

addEventListener("popstate", () => {
  state = new URLSearchParams(location.hash.slice(1));
  refresh();
});
