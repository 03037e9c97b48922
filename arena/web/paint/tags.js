// Labels, speech bubbles and off-screen markers. They are sized by the page's text (`rem`), not by the camera.

import { TURN } from "./glide.js";
import { FONT, NIGHT, WHITE } from "./palette.js";

const TEXT = 0.8; // in rem, as are the others
const HEIGHT = 1.3;
const PADDING = 0.4;
const WIDEST_NAME = 8;
const WIDEST_TEXT = 16;
const POINTER = 0.35;
const MARKER = 0.8;
const GROUND = `${NIGHT}c0`;
const NAMES_FROM_WIDTH = 32; // a narrower field has room only for the seats' numbers

export function drawTags(brush, tags, area, rem) {
  const { context } = brush;
  context.font = `700 ${Math.round(TEXT * rem)}px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const taken = [];
  for (const tag of tags) {
    const [x, y] = brush.point(tag);
    const player = brush.players[tag.seat];
    const colour = brush.colour(tag.seat ?? tag.paint);
    const onScreen = x >= 0 && x <= context.canvas.width && y >= 0 && y <= area.top + area.height;
    const label = (height, parts) => drawLabel(context, parts, x, height, area, rem, taken);
    if (!onScreen) {
      drawMarker(context, [x, y], player ? String(tag.seat + 1) : tag.text, colour, area, rem);
    } else if (player) {
      const parts = [{ text: String(tag.seat + 1), ink: NIGHT, ground: colour }];
      const name = shorten(context, player.name, WIDEST_NAME * rem);
      if (area.width >= NAMES_FROM_WIDTH * rem) parts.push({ text: name, ink: WHITE, ground: GROUND });
      const top = label(y - POINTER * rem, parts);
      drawPointer(context, x, y, TURN / 4, POINTER * rem, colour);
      if (tag.text) label(top, [{ text: shorten(context, tag.text, WIDEST_TEXT * rem), ink: NIGHT, ground: WHITE }]);
    } else {
      label(y, [{ text: shorten(context, tag.text, WIDEST_TEXT * rem), ink: colour, ground: GROUND }]);
    }
  }
}

function shorten(context, text, widest) {
  const characters = [...text];
  const { width } = context.measureText(text);
  if (width <= widest) return text;
  return `${characters.slice(0, Math.floor((characters.length * widest) / width) - 1).join("")}…`;
}

/** Draws a row of parts above `bottom`, and above any label in `taken` that it would hide. Returns its top. */
function drawLabel(context, parts, middle, bottom, area, rem, taken) {
  const height = HEIGHT * rem;
  const widths = parts.map(({ text }) => Math.max(height, context.measureText(text).width + 2 * PADDING * rem));
  const width = widths.reduce((sum, each) => sum + each);
  let left = Math.max(0, Math.min(middle - width / 2, context.canvas.width - width));
  let top = Math.max(0, bottom - height);
  const hides = (other) => left < other.right && other.left < left + width && Math.abs(other.top - top) < height;
  for (let other; top > area.top + height && (other = taken.find(hides)); ) top = other.top - height - 1;
  taken.push({ left, right: left + width, top });
  parts.forEach(({ text, ink, ground }, index) => {
    const [start, end] = [index === 0, index === parts.length - 1].map((outer) => (outer * height) / 2);
    context.fillStyle = ground;
    context.beginPath();
    context.roundRect(left, top, widths[index], height, [start, end, end, start]);
    context.fill();
    context.fillStyle = ink;
    context.fillText(text, left + widths[index] / 2, top + height * 0.55);
    left += widths[index];
  });
  return top;
}

function drawMarker(context, [targetX, targetY], text, colour, area, rem) {
  const radius = Math.max(MARKER * rem, context.measureText(text).width / 2 + PADDING * rem);
  const within = (value, start, length) => Math.max(start + 2 * radius, Math.min(value, start + length - 2 * radius));
  const x = within(targetX, area.left, area.width);
  const y = within(targetY, area.top, area.height);
  const angle = Math.atan2(targetY - y, targetX - x);
  const tip = radius + 2 * POINTER * rem;
  drawPointer(context, x + Math.cos(angle) * tip, y + Math.sin(angle) * tip, angle, 1.5 * POINTER * rem, colour);
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
  context.fillStyle = NIGHT;
  context.fillText(text, x, y + rem * 0.05);
}

function drawPointer(context, tipX, tipY, angle, size, colour) {
  context.translate(tipX, tipY);
  context.rotate(angle);
  context.fillStyle = colour;
  context.fill(new Path2D(`M0 0L${-size} ${size}V${-size}Z`));
  context.resetTransform();
}
