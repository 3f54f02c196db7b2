// Saves: those on this computer, and those that are dropped on the page.

import { byId, make, say } from "./dom.js";
import { attempt } from "./errors.js";
import { lookUp, post } from "./server.js";
import { get, watch } from "./state.js";
import { inPlayersWords } from "./words.js";
import { hasWorld, openWorld } from "./world.js";

/** @typedef {{ id: string, name: string, path: string, minecraft?: string, error?: string }} Save */

const settingsFile = "world_gen_settings.dat";
const settingsPaths = [
  `data/minecraft/${settingsFile}`,
  `dimensions/minecraft/overworld/data/minecraft/${settingsFile}`,
];
const mostBytes = 4 << 20;

/**
 * What was typed for another world would override the save's own.
 * @param {string} id
 */
function openSave(id) {
  byId("saves", HTMLDetailsElement).open = false;
  openWorld({ save: id, minecraft: "", "world-type": "", "slime-seed": "" });
}

/** @param {Save} save */
function saveItem(save) {
  const button = make(
    "button",
    {
      type: "button",
      value: save.id,
      title: save.path,
      disabled: save.error !== undefined,
      onclick: () => openSave(save.id),
    },
    make("b", {}, save.name),
    make("span", { className: "aside" }, save.minecraft ?? ""),
    make(
      "span",
      { className: "hint" },
      save.error ? inPlayersWords(save.error) : save.path.split(/[\\/]/).slice(-4).join(" › "),
    ),
  );
  return make("li", {}, button);
}

function markOpenSave() {
  for (const button of byId("save-list").querySelectorAll("button"))
    button.ariaCurrent = String(button.value === get("save"));
}

/**
 * @param {FileSystemEntry} folder
 * @param {string} path
 * @returns {Promise<File[]>} Empty if it has no such file.
 */
function fileIn(folder, path) {
  return new Promise((resolve) => {
    const none = () => resolve([]);
    /** @type {FileSystemDirectoryEntry} */ (folder).getFile(
      path,
      {},
      (entry) => /** @type {FileSystemFileEntry} */ (entry).file((file) => resolve([file]), none),
      none,
    );
  });
}

/** @param {DataTransfer} dropped */
async function filesOf(dropped) {
  const folders = [...dropped.items]
    .flatMap((item) => item.webkitGetAsEntry() ?? [])
    .filter((entry) => entry.isDirectory);
  const files = [...dropped.files];
  const inFolders = await Promise.all(
    folders.flatMap((folder) =>
      ["level.dat", ...settingsPaths].map((path) => fileIn(folder, path)),
    ),
  );
  return [...files, ...inFolders.flat()];
}

/** @param {Promise<File[]> | File[]} given */
function openFiles(given) {
  return attempt(byId("saves"), async () => {
    const files = await given;
    const level = files.find((file) => file.name.startsWith("level.dat"));
    if (!level)
      throw new Error(
        "--save: there is no level.dat in that: drop the folder of one world, or its level.dat",
      );
    const body = new Blob([level, files.find((file) => file.name === settingsFile) ?? ""]);
    if (body.size > mostBytes)
      throw new Error("--save: that level.dat is over 4 MiB, which is too large to drop");
    const response = await post(`drop?level=${level.size}`, body).catch((error) => {
      error.message = `--save: ${error.message}`;
      throw error;
    });
    openSave((await response.json()).id);
  });
}

export async function startSaves() {
  const chooser = byId("save-files", HTMLInputElement);
  chooser.addEventListener("change", () => {
    openFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFiles(filesOf(event.dataTransfer));
    });
  }
  watch(() => get("save"), markOpenSave);

  await attempt(byId("saves"), async () => {
    /** @type {Save[]} */
    const saves = await lookUp("saves");
    byId("save-list").replaceChildren(...saves.map(saveItem));
    say("save-count", saves.length === 0 ? "" : `${saves.length} on this computer`);
    if (saves.length !== 0 && !hasWorld() && !get("tab"))
      byId("saves", HTMLDetailsElement).open = true;
    markOpenSave();
  });
}
