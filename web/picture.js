// Saves what the map shows as a PNG.

import { byId, colour, download } from "./dom.js";
import { middleBlock } from "./map.js";
import { pairText } from "./words.js";
import { shownWorld } from "./world.js";

const captionPixels = 36;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Element} label
 */
function drawLabel(pen, label) {
  const { x, y, width, height } = label.getBoundingClientRect();
  const style = getComputedStyle(label);
  pen.beginPath();
  pen.roundRect(x, y, width, height, parseFloat(style.borderRadius));
  pen.fillStyle = label.matches(".stand") ? colour("pin") : style.backgroundColor;
  pen.fill();
  pen.lineWidth = 2;
  pen.strokeStyle = style.borderColor;
  if (style.borderStyle !== "none") pen.stroke();
  pen.fillStyle = style.color;
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  if (label.childElementCount === 0)
    pen.fillText(label.textContent ?? "", x + width / 2, y + height / 2);
}

export function savePicture() {
  const frame = byId("map").getBoundingClientRect();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: frame.width,
    height: frame.height + captionPixels,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = colour("void");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(-frame.x, -frame.y);
  for (const layer of byId("map").querySelectorAll("canvas")) {
    const { x, y, width, height } = layer.getBoundingClientRect();
    pen.drawImage(layer, x, y, width, height);
  }
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  for (const label of document.querySelectorAll(
    ".pin, .stand, .landmark, .landmark span, #rulers span",
  ))
    drawLabel(pen, label);

  const seed = shownWorld()?.facts.seed;
  const caption = [
    seed && (seed === "bedrock" ? "Bedrock edition" : `Seed ${seed}`),
    `Around ${pairText(middleBlock())}`,
    !byId("card").hidden && byId("card-title").textContent,
  ];
  pen.fillStyle = colour("paper");
  pen.fillRect(frame.x, frame.bottom, frame.width, captionPixels);
  pen.fillStyle = colour("ink");
  pen.font = `14px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillText(
    caption.filter(Boolean).join("  ·  "),
    frame.x + frame.width / 2,
    frame.bottom + captionPixels / 2,
    frame.width - 16,
  );
  canvas.toBlob((png) => png && download(`slime-map${seed ? `-${seed}` : ""}.png`, png));
}
