// The fading paths behind shapes. One lingers after its shape has gone.

import { identity, jumped } from "./glide.js";

const SAMPLE_SECONDS = 1 / 30;
const BANDS = 8; // each is one stroke, thinner and fainter than the next
const STRENGTH = 0.7;
const TAIL_WIDTH = 0.35; // of the head's
const THINNEST_PIXELS = 2;

const widthOf = (shape) =>
  shape.shape === "box" ? Math.min(shape.width, shape.height) : 2 * (shape.radius ?? shape.size / 8);

export class Trails {
  #bounds;
  #trails = new Map();

  constructor(bounds) {
    this.#bounds = bounds;
  }

  /** Extends a shape's trail to where it is now, and draws it. */
  follow(brush, shape, now) {
    const trail = this.#trails.get(identity(shape)) ?? { points: [] };
    this.#trails.set(identity(shape), Object.assign(trail, { shape, seen: now }));
    const { points } = trail;
    const last = points.at(-1);
    const broken = !last || jumped(shape.x - last.x, shape.y - last.y, this.#bounds);
    if (!broken && !last.broken && last.at - points.at(-2)?.at < SAMPLE_SECONDS) points.pop();
    points.push({ x: shape.x, y: shape.y, at: now, broken });
    draw(brush, trail, now);
  }

  drawAbandoned(brush, now) {
    for (const [key, trail] of this.#trails) {
      if (now - trail.seen > trail.shape.trail) this.#trails.delete(key);
      else if (trail.seen !== now) draw(brush, trail, now);
    }
  }
}

function draw(brush, { shape, points }, now) {
  const { context } = brush;
  while (now - points[0].at > shape.trail) points.shift();
  context.strokeStyle = brush.colour(shape.paint);
  context.lineCap = "butt";
  context.lineJoin = "bevel";
  let index = 0;
  for (let band = 1; band <= BANDS; band++) {
    const youth = band / BANDS;
    context.beginPath();
    context.moveTo(...brush.point(points[index]));
    while (points[index + 1]?.at <= now - shape.trail * (1 - youth)) {
      const point = points[++index];
      context[point.broken ? "moveTo" : "lineTo"](...brush.point(point));
    }
    context.globalAlpha = STRENGTH * youth ** 1.5;
    const width = widthOf(shape) * (TAIL_WIDTH + (1 - TAIL_WIDTH) * youth);
    context.lineWidth = Math.max(THINNEST_PIXELS, width * brush.view.scale);
    context.stroke();
  }
  context.globalAlpha = 1;
}
