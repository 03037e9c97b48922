// The pill that a tag is drawn as. Lengths are in its heights.

import { clamp } from "./camera.js";

const PADDING = 0.28;
const WIDEST = 11;
const POINTER = new Path2D("M1.05 0L.68 .28V-.28Z");

/** A row of rounded parts, each with its own text and ground. */
export class Label {
  constructor(context, height, parts) {
    Object.assign(this, { context, height, parts: parts.map((part) => measured(context, height, part)) });
    this.width = this.parts.reduce((sum, { width }) => sum + width, 0);
  }

  moveTo(x, y, field) {
    this.x = clamp(x, field.left + this.width / 2, field.left + field.width - this.width / 2);
    this.y = y;
    return this;
  }

  draw() {
    const { context, height, parts } = this;
    let left = this.x - this.width / 2;
    const fill = (width, ground) => {
      context.fillStyle = ground;
      context.beginPath();
      context.roundRect(left, this.y - height / 2, width, height, height / 2);
      context.fill();
    };
    fill(this.width, parts.at(-1).ground);
    for (const part of parts) {
      if (part !== parts.at(-1)) fill(part.width, part.ground);
      context.fillStyle = part.ink;
      context.fillText(part.text, left + part.width / 2, this.y + 0.04 * height);
      left += part.width;
    }
    return this;
  }

  pointAlong(angle, colour, size = 1) {
    const { context, height } = this;
    const overhang = (this.width - height) / 2;
    context.setTransform(height * size, 0, 0, height * size, this.x + overhang * Math.cos(angle), this.y);
    context.rotate(angle);
    context.fillStyle = colour;
    context.fill(POINTER);
    context.resetTransform();
  }
}

function measured(context, height, part) {
  const room = (part.widest ?? WIDEST) * height;
  const characters = [...part.text];
  const share = room / context.measureText(part.text).width;
  const text = share >= 1 ? part.text : `${characters.slice(0, characters.length * share - 1).join("")}…`;
  return { ...part, text, width: Math.max(height, context.measureText(text).width + 2 * PADDING * height) };
}
