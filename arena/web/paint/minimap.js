// The whole stage in a corner, with the camera's frame and a dot for each Tag.

import { picture } from "./art.js";
import { Brush } from "./brush.js";
import { clamp, fitted } from "./camera.js";
import { TURN } from "./glide.js";
import { EDGE, MIST, NIGHT } from "./palette.js";

const WIDEST = 0.3; // of the field
const TALLEST = 0.12;
const DOT = 0.2; // in rem

export class Minimap {
  #stage;
  #key;
  #ground;

  constructor(stage) {
    this.#stage = stage;
  }

  draw({ context, art, players, view }, tags, area, rem) {
    const { bounds, layers } = this.#stage;
    const scale = Math.min((area.width * WIDEST) / bounds.width, (area.height * TALLEST) / bounds.height);
    const [width, height] = [bounds.width * scale, bounds.height * scale].map(Math.ceil);
    const [left, top] = [area.left + area.width - width, area.top + area.height - height].map(Math.round);
    const brushAt = (target, corner) =>
      new Brush(target, art, players, fitted(bounds, { ...corner, width, height }));
    const key = `${scale} ${art.loaded}`;
    if (key !== this.#key) {
      this.#key = key;
      this.#ground = picture(width, height, (target) => {
        target.fillStyle = `${NIGHT}d0`;
        target.fillRect(0, 0, width, height);
        const brush = brushAt(target, { left: 0, top: 0 });
        for (const layer of layers) if (layer.depth === 1) brush.draw(layer.shapes);
      });
    }

    const brush = brushAt(context, { left, top });
    const frame = new Path2D();
    frame.roundRect(left, top, width, height, 2 * DOT * rem);
    context.save();
    context.clip(frame);
    context.drawImage(this.#ground, left, top);
    context.lineWidth = Math.max(1, (DOT * rem) / 3);
    context.strokeStyle = MIST;
    const corner = brush.point({
      x: (area.left - view.left) / view.scale,
      y: (area.top - view.top) / view.scale,
    });
    context.strokeRect(...corner, (area.width * scale) / view.scale, (area.height * scale) / view.scale);
    context.restore();
    context.strokeStyle = EDGE;
    context.lineWidth = (DOT * rem) / 2;
    context.stroke(frame);
    for (const tag of tags) {
      const [x, y] = brush.point(tag);
      context.fillStyle = brush.colour(tag.seat ?? tag.paint);
      context.beginPath();
      const radius = (tag.seat === null ? DOT / 2 : DOT) * rem;
      context.arc(clamp(x, left, left + width), clamp(y, top, top + height), radius, 0, TURN);
      context.fill();
    }
  }
}
