// The map itself. A latitude is a block's z, and a longitude its x.

import { byId, make } from "./dom.js";
import { onSubmit, showError } from "./errors.js";
import { lookUp } from "./server.js";
import { get, update, watch } from "./state.js";
import { borderBlocks, darkScheme, gridStep, leastZoomWithChunks, WorldTiles } from "./tiles.js";
import { counted, pairText } from "./words.js";
import { shownWorld } from "./world.js";

/** @import { Point } from "./server.js" */

const usualZoom = 0;
const movesSmoothly = !matchMedia("(prefers-reduced-motion)").matches;

export const map = L.map("map", {
  crs: L.Util.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) }),
  center: [0, 0],
  zoom: usualZoom,
  minZoom: -7,
  maxZoom: 4,
  maxBounds: L.latLngBounds([-borderBlocks, -borderBlocks], [borderBlocks, borderBlocks]).pad(
    0.0001,
  ),
  maxBoundsViscosity: 1,
  wheelPxPerZoomLevel: 100,
  zoomAnimation: movesSmoothly,
  fadeAnimation: false,
  doubleClickZoom: false,
  preferCanvas: true,
  zoomControl: false,
  attributionControl: false,
});

/**
 * @param {Point} block
 * @returns {L.LatLngTuple}
 */
export function middleOf({ x, z }) {
  return [z + 0.5, x + 0.5];
}

/**
 * The nearest inside the world border.
 * @param {L.LatLng} place
 */
export function blockAt({ lat, lng }) {
  const [x, z] = [lng, lat].map((along) =>
    Math.min(Math.max(Math.floor(along), -borderBlocks), borderBlocks - 1),
  );
  return { x, z };
}

/** @param {Point} block */
export function chunkOf({ x, z }) {
  return { x: Math.floor(x / 16), z: Math.floor(z / 16) };
}

/** @param {Point} chunk */
export function middleBlockOf({ x, z }) {
  return { x: 16 * x + 8, z: 16 * z + 8 };
}

/** @param {Point} chunk */
export function boundsOf({ x, z }) {
  return L.latLngBounds([16 * z, 16 * x], [16 * z + 16, 16 * x + 16]);
}

/**
 * As the address has it.
 * @param {Point} block
 * @param {number} zoom
 * @param {boolean} [hasCard] The block then lies in the middle of what the card leaves free.
 */
export function viewOf({ x, z }, zoom, hasCard = false) {
  const covered = hasCard && map.getSize().x > 700 && innerWidth > 760 ? 160 : 0;
  return `${x + Math.round(covered * 2 ** -zoom)},${z},${zoom}`;
}

/** @param {Point[]} blocks */
export function viewOfAll(blocks) {
  const bounds = L.latLngBounds(blocks.map(middleOf));
  return viewOf(
    blockAt(bounds.getCenter()),
    Math.min(1, map.getBoundsZoom(bounds, false, L.point(90, 170))),
  );
}

/** Leaflet rounds its centre up to a whole pixel, which may lie in the next block. */
export function middleBlock() {
  const { lat, lng } = map.getCenter();
  const rounding = 0.5 * Math.min(1, 2 ** -map.getZoom());
  return blockAt(L.latLng(lat - rounding, lng - rounding));
}

function currentView() {
  return viewOf(middleBlock(), map.getZoom());
}

/** @param {Point} block */
function showPointer(block) {
  const nether = { x: Math.floor(block.x / 8), z: Math.floor(block.z / 8) };
  const parts = Object.entries({ Block: block, Chunk: chunkOf(block), Nether: nether });
  byId("pointer").replaceChildren(
    ...parts.flatMap(([name, at]) => [
      make("span", {}, `${name} `),
      make("b", {}, `${pairText(at)} `),
    ]),
  );
}

function showRulers() {
  const step = gridStep(Math.round(map.getZoom()));
  const bounds = map.getBounds();
  const labels = [];
  for (let x = Math.ceil(bounds.getWest() / step) * step; x < bounds.getEast(); x += step) {
    labels.push(make("span", {}, `x ${x}`));
    labels[labels.length - 1].style.left = `${map.latLngToContainerPoint([0, x]).x}px`;
  }
  for (let z = Math.ceil(bounds.getSouth() / step) * step; z < bounds.getNorth(); z += step) {
    const top = map.latLngToContainerPoint([z, 0]).y;
    if (top < 70 || top > map.getSize().y - 80) continue;
    labels.push(make("span", {}, `z ${z}`));
    labels[labels.length - 1].style.top = `${top}px`;
  }
  byId("rulers").replaceChildren(...labels);
}

/**
 * @param {string} id
 * @param {string} text Empty to leave it out.
 */
function setKey(id, text) {
  byId(id).hidden = text === "";
  byId(id).lastElementChild?.replaceChildren(text);
}

function showLegend() {
  const facts = shownWorld()?.facts;
  const zoom = map.getZoom();
  const slime = zoom < leastZoomWithChunks ? "Zoom in for slime chunks" : "Slime chunk";
  setKey("slime-key", facts ? slime : "");
  setKey(
    "lost-key",
    facts?.computes_biomes || facts?.has_ground ? `No slimes at y = ${facts.floors[0]}` : "",
  );
  byId("land-key").hidden = !facts?.computes_biomes;
  const most = 90 * 2 ** -zoom;
  const power = 10 ** Math.floor(Math.log10(most));
  const blocks = power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
  setKey("scale", counted(blocks, "block"));
  /** @type {HTMLElement} */ (byId("scale").firstElementChild).style.width =
    `${blocks * 2 ** zoom}px`;
}

function followWorld() {
  const landmarks = L.layerGroup().addTo(map);
  /** @type {WorldTiles | undefined} */
  let tiles;
  const look = () => ({ world: shownWorld(), isDark: darkScheme.matches });
  /** @param {ReturnType<typeof look>} seen */
  const show = ({ world }) => {
    tiles?.remove();
    byId("map").ariaBusy = "true";
    tiles = new WorldTiles(world?.fields, (error) => showError(error, byId("world")));
    tiles
      .on("loading load", ({ type }) => (byId("map").ariaBusy = String(type === "loading")))
      .addTo(map);
    landmarks.clearLayers();
    for (const [name, block] of Object.entries({ Spawn: world?.spawn, You: world?.facts.player })) {
      const icon = L.divIcon({
        className: "landmark",
        iconSize: [14, 14],
        html: make("span", {}, name),
      });
      if (block)
        L.marker(middleOf(block), { icon, keyboard: false, interactive: false }).addTo(landmarks);
    }
    byId("to-spawn").hidden = !world?.spawn;
    showLegend();
  };
  watch(look, show);
  darkScheme.addEventListener("change", () => show(look()));
}

/** A world that has just been opened has no view yet, and starts at its spawn. */
function followView() {
  let isFollowing = false;
  watch(
    () =>
      get("view") ||
      (shownWorld() &&
        viewOf(shownWorld()?.facts.player ?? shownWorld()?.spawn ?? { x: 0, z: 0 }, usualZoom)),
    (view) => {
      const [x, z, zoom] = (view ?? "").split(",").map(Number);
      if (![x, z, zoom].every(Number.isFinite) || view === currentView()) return;
      isFollowing = true;
      const animate =
        movesSmoothly && get("view") !== "" && zoom === map.getZoom() ? undefined : false;
      map.setView(middleOf({ x, z }), zoom, { animate });
      isFollowing = false;
    },
  );
  map.on("moveend", () => {
    if (!isFollowing) update({ view: currentView() });
    showLegend();
  });
}

/** Without the mouse over it, the map's middle stands in. */
function followPointer() {
  /** @type {L.Point | undefined} */
  let mouse;
  const show = () =>
    showPointer(mouse ? blockAt(map.containerPointToLatLng(mouse)) : middleBlock());
  map.on("mousemove", (event) => {
    mouse = /** @type {L.LeafletMouseEvent} */ (event).containerPoint;
    show();
  });
  map.on("mouseout", () => (mouse = undefined)).on("moveend", show);
  show();
}

/**
 * A click, or Enter for the middle.
 * @param {(block: Point) => void} pick
 */
export function onPick(pick) {
  map.on("click", (event) => pick(blockAt(/** @type {L.LeafletMouseEvent} */ (event).latlng)));
  byId("map").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === byId("map")) pick(middleBlock());
  });
}

/**
 * @param {string} text As a player types or pastes it. Empty for the middle of the map.
 * @returns {Promise<Point>}
 */
export async function placeNamed(text) {
  if (text.trim() === "") return middleBlock();
  // In the game's commands, ~ leaves the height as it is.
  return lookUp("place", { text: text.replace(/(?<=\d) ~ (?=-?\d)/, " 0 ") });
}

export function startMap() {
  followView();
  followWorld();
  followPointer();
  map.on("move resize", showRulers).on("zoomanim", () => byId("rulers").replaceChildren());
  showRulers();
  byId("zoom-in").addEventListener("click", () => map.zoomIn());
  byId("zoom-out").addEventListener("click", () => map.zoomOut());
  byId("to-spawn").addEventListener("click", () =>
    update({ view: viewOf(shownWorld()?.spawn ?? { x: 0, z: 0 }, usualZoom) }, true),
  );
  onSubmit(byId("go", HTMLFormElement), async () => {
    const block = await placeNamed(byId("go-text", HTMLInputElement).value);
    if (Math.max(Math.abs(block.x), Math.abs(block.z)) > borderBlocks)
      throw new Error("--place: that is beyond the world border");
    update({ view: viewOf(block, Math.max(map.getZoom(), usualZoom)) }, true);
    showPointer(block);
  });
}
