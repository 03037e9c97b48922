// Draws each shape of arena/engine/scene.py but Tag, on one canvas through one view.

import { picture } from "./art.js";
import { TURN } from "./glide.js";
import { FONT, alphaOf, colourOf, solid } from "./palette.js";
import { drawSwarms } from "./swarm.js";

const TILE_PAINT = "#ffffff";
const outlines = new WeakMap();
const grids = new WeakMap(); // by the context that they are drawn on

export class Brush {
  constructor(context, art, players, view) {
    Object.assign(this, { context, art, players, view });
  }

  colour(paint) {
    return colourOf(paint, this.players);
  }

  point({ x, y }) {
    return [this.view.left + x * this.view.scale, this.view.top + y * this.view.scale];
  }

  /** Calls `beneath` with each shape before drawing it. Swarms that follow each other are drawn as one. */
  draw(shapes, beneath) {
    const swarms = [];
    shapes.forEach((shape, index) => {
      if (shape.shape === "swarm") {
        swarms.push(shape);
        if (shapes[index + 1]?.shape !== "swarm") drawSwarms(this, swarms.splice(0));
      } else if (shape.shape !== "tag") {
        beneath?.(shape);
        if (shape.glow) this.glow(shape, shape.glow, this.colour(shape.paint), shape.opacity);
        this[shape.shape](shape);
        this.context.resetTransform();
        this.context.globalAlpha = 1;
      }
    });
  }

  glow(centre, radius, colour, strength = 1) {
    const { context } = this;
    const [x, y] = this.point(centre);
    const reach = radius * this.view.scale;
    context.globalCompositeOperation = "lighter";
    context.globalAlpha = alphaOf(colour) * strength;
    context.drawImage(this.art.halo(solid(colour)), x - reach, y - reach, 2 * reach, 2 * reach);
    context.globalCompositeOperation = "source-over";
    context.globalAlpha = 1;
  }

  sprite(shape) {
    const colour = this.colour(shape.paint);
    const width = shape.size * this.view.scale;
    const image = width > 0 && this.art.sprite(shape.art, solid(colour), width);
    if (!image) return;
    const height = (width * image.height) / image.width;
    this.#centreOn(shape);
    this.context.globalAlpha = shape.opacity * alphaOf(colour);
    this.context.drawImage(image, -width / 2, -height / 2, width, height);
  }

  disc(shape) {
    if (shape.radius <= 0) return;
    const { context, view } = this;
    context.beginPath();
    context.arc(...this.point(shape), shape.radius * view.scale, 0, TURN);
    context.fillStyle = context.strokeStyle = this.colour(shape.paint);
    context.lineWidth = Math.max(1, shape.outline * view.scale);
    if (shape.outline) context.stroke();
    else context.fill();
  }

  box(shape) {
    const { context } = this;
    const [width, height, corner] = [shape.width, shape.height, shape.corner].map(
      (size) => size * this.view.scale,
    );
    this.#centreOn(shape);
    context.fillStyle = this.colour(shape.paint);
    context.beginPath();
    context.roundRect(-width / 2, -height / 2, width, height, corner);
    context.fill();
  }

  text(shape) {
    const { context } = this;
    context.font = `800 ${Math.round(shape.size * this.view.scale)}px ${FONT}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = this.colour(shape.paint);
    context.fillText(shape.text, ...this.point(shape));
  }

  path(shape) {
    const { context, view } = this;
    if (!outlines.has(shape)) {
      outlines.set(shape, new Path2D());
      for (const [x, y] of shape.points) outlines.get(shape).lineTo(x, y);
    }
    context.setTransform(view.scale, 0, 0, view.scale, view.left, view.top);
    if (shape.fill !== null) {
      context.fillStyle = this.colour(shape.fill);
      context.fill(outlines.get(shape));
    }
    if (!shape.width) return;
    context.strokeStyle = this.colour(shape.paint);
    context.lineWidth = Math.max(shape.width, 1 / view.scale);
    context.lineJoin = context.lineCap = "round";
    context.stroke(outlines.get(shape));
  }

  tiles({ rows, art }) {
    const { scale, left, top } = this.view;
    const key = JSON.stringify([rows, art, scale, this.art.loaded]);
    const edge = (index) => Math.round(index * scale); // whole pixels leave no seams
    const columns = Math.max(0, ...rows.map((row) => row.length));
    const paint = (context) =>
      rows.forEach((row, y) =>
        [...row].forEach((symbol, x) => {
          const image = art[symbol] && this.art.sprite(art[symbol], TILE_PAINT, scale);
          if (image) context.drawImage(image, edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
        }),
      );
    if (!grids.has(this.context)) grids.set(this.context, new Map());
    const kept = grids.get(this.context);
    const kind = JSON.stringify(art);
    if (kept.get(kind)?.key !== key)
      kept.set(kind, { key, image: picture(edge(columns), edge(rows.length), paint) });
    this.context.drawImage(kept.get(kind).image, Math.round(left), Math.round(top));
  }

  #centreOn(shape) {
    this.context.translate(...this.point(shape));
    this.context.rotate(shape.angle);
  }
}
