// Starts the parts of the page. Those that others read from go first.

import { startCard } from "./card.js";
import { byId } from "./dom.js";
import { attempt } from "./errors.js";
import { startFarm } from "./farm.js";
import { loadShipped } from "./listing.js";
import { startMap } from "./map.js";
import { startObserved } from "./observed.js";
import { startPattern } from "./pattern.js";
import { savePicture } from "./picture.js";
import { startQuestions } from "./questions.js";
import { showNewAnswer, startResults } from "./results.js";
import { startSaves } from "./saves.js";
import { startSearching } from "./searching.js";
import { lookUp } from "./server.js";
import { bindControls, refresh } from "./state.js";
import { startWorld } from "./world.js";

async function showDevice() {
  /** @type {{ gpu: boolean, name: string, notes: string[] }} */
  const { gpu, name, notes } = await lookUp("device");
  Object.assign(byId("device"), {
    textContent: gpu ? "GPU in use" : "No GPU in use",
    title: notes[0] ?? name,
    hidden: false,
  });
  byId("device").classList.toggle("on", gpu);
}

bindControls();
startWorld();
startQuestions();
startSearching(showNewAnswer);
startMap();
startPattern();
startObserved();
startResults();
startFarm();
startCard();
startSaves();
refresh();
byId("picture").addEventListener("click", savePicture);
attempt(byId("panel"), () => Promise.all([loadShipped(), showDevice()]));
