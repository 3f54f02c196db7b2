// Paints the map's squares from the program's bytes. src/map/lookups.h has their form.

import { colour } from "./dom.js";
import { post } from "./server.js";
import { packed } from "./words.js";

/** @import { Fields } from "./state.js" */

const tilePixels = 256;
export const borderBlocks = 29_999_984;
/** Further out, a chunk is less than two pixels. */
export const leastZoomWithChunks = -3;
export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/**
 * For land, rivers, the sea and mushroom islands: stops of a height, red, green and blue.
 * @type {Record<"light" | "dark", number[][][]>}
 */
// prettier-ignore
const ramps = {
  light: [
    [[60, 238, 234, 214], [90, 228, 222, 198], [130, 208, 199, 176], [180, 190, 182, 168], [230, 244, 243, 240]],
    [[0, 172, 204, 229]],
    [[32, 140, 178, 213], [62, 178, 209, 232]],
    [[0, 222, 200, 220]],
  ],
  dark: [
    [[60, 36, 43, 41], [90, 46, 53, 49], [130, 62, 67, 62], [180, 82, 85, 82], [230, 120, 123, 124]],
    [[0, 25, 54, 82]],
    [[32, 12, 28, 47], [62, 23, 50, 77]],
    [[0, 66, 50, 72]],
  ],
};

/**
 * @param {number[][]} stops
 * @param {number} height
 */
function shadeOf(stops, height) {
  const above = stops.find(([y]) => y >= height) ?? stops[stops.length - 1];
  const below = stops.findLast(([y]) => y <= height) ?? above;
  const share = above === below ? 0 : (height - below[0]) / (above[0] - below[0]);
  const [, red, green, blue] = below.map((from, i) => Math.round(from + share * (above[i] - from)));
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

/** @param {number[][][]} surfaces */
function shadesOf(surfaces) {
  return surfaces.map((stops) =>
    Array.from({ length: 256 }, (_, height) => shadeOf(stops, height)),
  );
}

const shades = { light: shadesOf(ramps.light), dark: shadesOf(ramps.dark) };

/**
 * A picture of so many pixels a side, which is then stretched over the whole canvas.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} side
 * @param {(index: number) => number} pixelAt
 */
function stretch(pen, side, pixelAt) {
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; ++i) pixels[i] = pixelAt(i);
  const small = new OffscreenCanvas(side, side);
  small.getContext("2d")?.putImageData(image, 0, 0);
  pen.drawImage(small, 0, 0, tilePixels, tilePixels);
}

/**
 * @param {string} name
 * @param {number} opacity
 */
function pixelOf(name, opacity) {
  const rgb = parseInt(colour(name).slice(1), 16);
  return (Math.round(255 * opacity) << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Uint8Array} bytes
 * @param {number} zoom
 */
function paintWorld(pen, bytes, zoom) {
  const [side, chunks] = bytes;
  const glances = bytes.subarray(2, 2 + 2 * side * side);
  const slime = bytes.subarray(2 + glances.length);
  const surfaces = shades[darkScheme.matches ? "dark" : "light"];
  // From afar, rivers would only speckle the land.
  const shown = zoom < -4 ? [surfaces[0], surfaces[0], ...surfaces.slice(2)] : surfaces;
  if (side !== 0) stretch(pen, side, (i) => shown[glances[2 * i] & 7]?.[glances[2 * i + 1]] ?? 0);
  const green = pixelOf("slime", Math.min(0.92, 0.9 + 0.14 * zoom));
  if (chunks !== 0) stretch(pen, chunks, (i) => (slime[i] ? green : 0));
  if (!glances.some((byte, i) => i % 2 === 0 && byte > 7)) return;
  // Stripes tell it from slime without any colour.
  const [stripe, between] = [
    pixelOf("lost", 0.5),
    pixelOf("veil", zoom < leastZoomWithChunks ? 0.35 : 0.6),
  ];
  const shift = Math.log2(tilePixels / side);
  stretch(pen, tilePixels, (i) => {
    const [x, y] = [i % tilePixels, i >> 8];
    if (glances[2 * ((y >> shift) * side + (x >> shift))] <= 7) return 0;
    return (x + y) % 8 < 2 ? stripe : between;
  });
}

/**
 * The blocks between the grid's strong lines, which have labels.
 * @param {number} zoom
 */
export function gridStep(zoom) {
  return Math.max(16, 128 * 2 ** -zoom);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} zoom
 */
function paintGrid(pen, zoom) {
  pen.fillStyle = colour("ink");
  for (const [blocks, opacity] of [
    [1, 0.05],
    [16, 0.08],
    [gridStep(zoom), 0.1],
  ]) {
    const step = blocks * 2 ** zoom;
    pen.globalAlpha = opacity;
    for (let at = 0; step >= 8 && at < tilePixels; at += step) {
      pen.fillRect(at, 0, 1, tilePixels);
      pen.fillRect(0, at, tilePixels, 1);
    }
  }
}

/** Without a world it has only the grid. */
export class WorldTiles extends L.GridLayer {
  /**
   * @param {Fields | undefined} world
   * @param {(error: unknown) => void} onError
   */
  constructor(world, onError) {
    super({
      minZoom: -9,
      keepBuffer: 3,
      updateWhenZooming: false,
      updateWhenIdle: false,
      updateInterval: 100,
      bounds: L.latLngBounds([-borderBlocks, -borderBlocks], [borderBlocks, borderBlocks]),
    });
    this.world = world;
    this.onError = onError;
    /** @type {WeakMap<Element, AbortController>} */
    this.loading = new WeakMap();
    this.on("tileunload", ({ tile }) => this.loading.get(tile)?.abort());
  }

  /**
   * @override
   * @param {L.Coords} coords
   * @param {L.DoneCallback} done
   */
  createTile(coords, done) {
    const tile = Object.assign(document.createElement("canvas"), {
      width: tilePixels,
      height: tilePixels,
    });
    const controller = new AbortController();
    this.loading.set(tile, controller);
    this.paint(tile, coords, controller.signal).then(() => done(undefined, tile), this.onError);
    return tile;
  }

  /**
   * @param {HTMLCanvasElement} tile
   * @param {L.Coords} coords
   * @param {AbortSignal} signal
   */
  async paint(tile, { x, y, z: zoom }, signal) {
    const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    pen.imageSmoothingEnabled = false;
    if (this.world) {
      const side = tilePixels * 2 ** -zoom;
      const fields = {
        ...this.world,
        at: packed({ x: x * side, z: y * side }),
        side: String(side),
      };
      const response = await post("tile", JSON.stringify(fields), signal);
      paintWorld(pen, new Uint8Array(await response.arrayBuffer()), zoom);
    }
    paintGrid(pen, zoom);
  }
}
