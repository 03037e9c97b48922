// Flocks. Darts catch the light as they turn, and a haze gathers where they are dense.

import { clamp } from "./camera.js";
import { filmFor, stampsOf } from "./film.js";
import { DART, TURN } from "./glide.js";
import { NIGHT, WHITE } from "./palette.js";

const FILM_FROM_DARTS = 1200;
const HEADINGS = 48;
const DISTANCES = [
  { size: 1, opacity: 1 },
  { size: 0.85, opacity: 0.85 },
  { size: 0.7, opacity: 0.65 },
];
const LENGTHS = [4, 64]; // in pixels, at least and at most
const CELL = 1.4; // in darts, as is the haze's radius
const HAZE_RADIUS = 4;
const HAZE_PUFFS = 24;
const HAZE_OPACITY = 0.09;
const GLINT = 0.4;
const BODY = new Path2D("M.55 0L-.45 .34L-.2 0L-.45-.34Z");
const TAIL = new Path2D("M0 .1L-.7 0L0-.1Z");
const TAIL_OPACITY = 0.3;

/** Stamps the swarms' darts from sheets of ready-turned ones, which is far quicker than a path for each. */
export function drawSwarms(brush, swarms) {
  const total = swarms.reduce((sum, { darts }) => sum + darts.length / DART, 0);
  const film = total >= FILM_FROM_DARTS && filmFor(brush.context);
  for (const swarm of swarms) drawSwarm(brush, swarm, film);
  if (film) film.print();
}

function drawSwarm(brush, { darts, size, paint }, film) {
  const { scale, left, top } = brush.view;
  const colour = brush.colour(paint);
  const length = clamp(Math.round(size * scale), ...LENGTHS);
  const count = darts.length / DART;

  const every = Math.max(DISTANCES.length, Math.floor(count / HAZE_PUFFS));
  for (let at = 0; at < darts.length; at += every * DART) {
    brush.glow({ x: darts[at], y: darts[at + 1] }, (length * HAZE_RADIUS) / scale, colour, HAZE_OPACITY);
  }

  const cell = Math.ceil(length * CELL);
  const sheet = brush.art.made(
    `darts ${colour} ${length}`,
    cell * HEADINGS,
    cell * DISTANCES.length,
    (context) => drawSheet(context, colour, length, cell),
  );
  const stamps = film && stampsOf(sheet, cell);
  for (let index = 0; index < count; index++) {
    const at = index * DART;
    const column = ((Math.round((darts[at + 2] / TURN) * HEADINGS) % HEADINGS) + HEADINGS) % HEADINGS;
    const row = index % DISTANCES.length;
    const x = Math.round(left + darts[at] * scale - cell / 2);
    const y = Math.round(top + darts[at + 1] * scale - cell / 2);
    if (film) film.stamp(stamps[row][column], x, y, cell);
    else brush.context.drawImage(sheet, column * cell, row * cell, cell, cell, x, y, cell, cell);
  }
}

function drawSheet(context, colour, length, cell) {
  const fill = (path, style, opacity) => {
    context.fillStyle = style;
    context.globalAlpha = opacity;
    context.fill(path);
  };
  DISTANCES.forEach(({ size, opacity }, row) => {
    for (let heading = 0; heading < HEADINGS; heading++) {
      const angle = (heading / HEADINGS) * TURN;
      const glint = GLINT * Math.cos(2 * angle + 1);
      context.setTransform(length * size, 0, 0, length * size, (heading + 0.5) * cell, (row + 0.5) * cell);
      context.rotate(angle);
      fill(TAIL, colour, opacity * TAIL_OPACITY);
      fill(BODY, colour, opacity);
      fill(BODY, glint > 0 ? WHITE : NIGHT, opacity * (glint > 0 ? glint : -glint / 2));
    }
  });
}
