// A stage's sky, stars and layers.

import { picture } from "./art.js";
import { Brush } from "./brush.js";
import { WHITE } from "./palette.js";

const STAR_DRIFT = 0.03; // how much of the camera's travel the nearest stars follow
const STAR_SIZE = 0.16; // in rem
const STARS = Array.from({ length: 220 }, () => ({
  x: Math.random(),
  y: Math.random(),
  near: Math.random() ** 2,
}));

export class Backdrop {
  #stage;
  #key;
  #still;

  constructor(stage) {
    this.#stage = stage;
  }

  /** While the camera rests, this is one copy of a kept picture. */
  draw({ context, art, players, view }, camera, rem) {
    const { width, height } = context.canvas;
    const paint = (target) => {
      this.#drawSky(target, view, rem);
      camera.confine(target, () => {
        for (const { shapes, depth } of this.#stage.layers) {
          new Brush(target, art, players, camera.view(depth)).draw(shapes);
        }
      });
    };
    const key = JSON.stringify([view, width, height, art.loaded]);
    if (key === this.#key) {
      this.#still ??= picture(width, height, paint);
      context.drawImage(this.#still, 0, 0);
    } else {
      this.#key = key;
      this.#still = undefined;
      paint(context);
    }
  }

  #drawSky(context, view, rem) {
    const { width, height } = context.canvas;
    const sky = context.createLinearGradient(0, 0, 0, height);
    this.#stage.sky.forEach((colour, stop) => sky.addColorStop(stop, colour));
    context.fillStyle = sky;
    context.fillRect(0, 0, width, height);
    if (!this.#stage.stars) return;
    const travel = (width / 2 - view.left) / view.scale / this.#stage.bounds.height;
    context.fillStyle = WHITE;
    for (const { x, y, near } of STARS) {
      const across = (x - travel * STAR_DRIFT * near) * width;
      const size = Math.max(1, STAR_SIZE * rem * near);
      context.globalAlpha = 0.2 + 0.6 * near;
      context.fillRect(((across % width) + width) % width, y * height, size, size);
    }
    context.globalAlpha = 1;
  }
}
