// The place to stand: its marker, which can be dragged, and its range and chunks on the map.

import { byId, colour } from "./dom.js";
import { attempt } from "./errors.js";
import { blockAt, boundsOf, map, middleOf, onPick } from "./map.js";
import { latestOnly, lookUp } from "./server.js";
import { get, refresh, update, watch } from "./state.js";
import { packed, unpacked } from "./words.js";
import { shownWorld, tab } from "./world.js";

/** @import { Point } from "./server.js" */

/**
 * @typedef {object} Plan
 * @property {string} seed
 * @property {Point} stand
 * @property {number} y
 * @property {number[]} floors
 * @property {number} blocks
 * @property {number} lost
 * @property {number} inner
 * @property {number} outer
 * @property {Point} portal
 * @property {number} simulation_distance
 * @property {string} surface
 * @property {string} teleport
 * @property {{ chunk: Point, blocks: number, percent_so_far: number, rim: boolean, sulfur: boolean }[]} digs
 */

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Plan | undefined} */
let plan;
/**
 * The address gets it only at the end of the drag.
 * @type {Point | undefined}
 */
let draggedTo;

export function currentPlan() {
  return plan;
}

/** @param {L.LayerGroup} layer */
function drawPlan(layer) {
  layer.clearLayers();
  if (!plan) return;
  const line = { color: colour("ink"), interactive: false };
  for (const { chunk } of plan.digs)
    L.rectangle(boundsOf(chunk), { ...line, weight: 1.5, fill: false }).addTo(layer);
  const middle = middleOf(plan.stand);
  L.circle(middle, {
    ...line,
    radius: plan.outer,
    color: colour("on-pin"),
    weight: 5,
    fillColor: colour("pin"),
    fillOpacity: 0.1,
  }).addTo(layer);
  L.circle(middle, {
    ...line,
    radius: plan.outer,
    color: colour("pin"),
    weight: 3,
    fill: false,
  }).addTo(layer);
  if (plan.inner > 0)
    L.circle(middle, {
      ...line,
      radius: plan.inner,
      weight: 1.5,
      dashArray: "4 4",
      fill: false,
    }).addTo(layer);
}

function makeMarker() {
  const marker = L.marker([0, 0], {
    icon: L.divIcon({ className: "stand", iconSize: [24, 24] }),
    draggable: true,
    autoPan: true,
    zIndexOffset: 1000,
  });
  marker.on("drag", () => {
    draggedTo = blockAt(marker.getLatLng());
    refresh();
  });
  marker.on("dragend", () => {
    draggedTo = undefined;
    update({ stand: packed(blockAt(marker.getLatLng())) });
  });
  marker.on("add", () => {
    const element = /** @type {HTMLElement} */ (marker.getElement());
    Object.assign(element, {
      role: "button",
      ariaLabel: "Where you stand. Arrow keys move it a block, and with Shift a chunk.",
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in arrows)) return;
      L.DomEvent.stop(event);
      const { x, z } = blockAt(marker.getLatLng());
      const [dx, dz] = arrows[event.key].map((step) => step * (event.shiftKey ? 16 : 1));
      update({ stand: packed({ x: x + dx, z: z + dz }) });
    });
  });
  return marker;
}

export function startFarm() {
  const layer = L.layerGroup().addTo(map);
  const marker = makeMarker();
  const nextSignal = latestOnly();
  watch(
    () => ({ world: shownWorld()?.fields, stand: draggedTo ?? unpacked(get("stand")) }),
    async ({ world, stand }) => {
      const signal = nextSignal();
      if (world && stand) {
        if (!draggedTo) marker.setLatLng(middleOf(stand)).addTo(map);
        await attempt(
          byId("card"),
          async () => (plan = await lookUp("plan", { ...world, at: packed(stand) }, signal)),
        );
      } else {
        marker.remove();
        plan = undefined;
      }
      drawPlan(layer);
      queueMicrotask(refresh);
    },
  );
  // Only a Java world has a type, and a farm's plan.
  onPick((block) => {
    if (tab() === "patterns") update({ place: `${block.x}, ${block.z}` });
    else if (tab() !== "crack" && shownWorld()?.facts.world_type)
      update({ stand: packed(block), row: "" });
  });
}
