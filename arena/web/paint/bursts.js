// Explosions and their smaller kin. A particle's place is a function of its age, so nothing is stepped.
// The recipes are those of arena/engine/bursts.py.

import { FLASH_SECONDS, REACH_SPREAD, RECIPES, RING_SECONDS, SPREAD } from "../generated/bursts.js";
import { TURN } from "./glide.js";

const MOST_PARTICLES = 800;
const CALM_SHARE = 1 / 3;
const STREAK_LENGTH = 5; // in its widths
const SHARD = new Path2D("M1 0L-.7 .6L-.4-.8Z");
const STAR = new Path2D("M1 0Q0 0 0 1Q0 0-1 0Q0 0 0-1Q0 0 1 0");
const STREAK = new Path2D(`M1 0L0 .6L${-STREAK_LENGTH} 0L0-.6Z`);

const filled = (path) => (brush, particle, age) => {
  const { context } = brush;
  const radius = particle.radius * brush.view.scale;
  context.setTransform(radius, 0, 0, radius, ...brush.point(particle));
  if (path !== STAR) context.rotate(particle.angle + (path === SHARD ? age * TURN : 0));
  context.globalAlpha = 1 - age ** 2;
  context.fillStyle = particle.paint;
  context.fill(path);
  context.resetTransform();
};
const [shard, star, streak] = [SHARD, STAR, STREAK].map(filled);
const puff = (brush, particle, age) =>
  brush.glow(particle, 1.6 * particle.radius, particle.paint, (1 - age) ** 1.5);
const flash = (brush, particle, age) => brush.glow(particle, particle.radius, particle.paint, 1 - age);
function ring(brush, particle, age) {
  brush.context.globalAlpha = 1 - age;
  brush.disc({
    ...particle,
    radius: particle.radius * eased(age),
    outline: (particle.radius * (1 - age)) / 16,
  });
}

const eased = (age) => 1 - (1 - age) ** 3;
const LOOKS = { streak, puff, star, shard };
const varied = (value, share) => value * (1 - share * Math.random());

export class Bursts {
  #particles = [];

  /** A `calm` burst has no flash, and fewer particles. */
  add(cue, now, calm) {
    const recipe = RECIPES[cue.burst];
    const still = { cue, born: now, paint: cue.paint, angle: 0, reach: 0, growth: 0, fall: 0 };
    const wave = (look, radius, seconds) => this.#particles.push({ ...still, look, radius, seconds });
    if (recipe.flash && !calm) wave(flash, recipe.flash, FLASH_SECONDS);
    if (recipe.ring) wave(ring, recipe.ring, RING_SECONDS);
    for (const { look, number, reach, radius, seconds, colour, growth, fall } of recipe.sprays) {
      for (let index = 0; index < number * (calm ? CALM_SHARE : 1); index++) {
        this.#particles.push({
          cue,
          born: now,
          look: LOOKS[look],
          paint: colour || cue.paint,
          angle: Math.random() * TURN,
          reach: varied(reach, REACH_SPREAD),
          radius: varied(radius, SPREAD),
          seconds: varied(seconds, SPREAD),
          growth,
          fall,
        });
      }
    }
    this.#particles.splice(0, this.#particles.length - MOST_PARTICLES);
  }

  draw(brush, now) {
    this.#particles = this.#particles.filter(({ born, seconds }) => now - born < seconds);
    for (const { look, cue, born, seconds, angle, reach, radius, growth, fall, paint } of this.#particles) {
      const age = (now - born) / seconds;
      const travel = reach * eased(age);
      const x = cue.x + cue.size * Math.cos(angle) * travel;
      const y = cue.y + cue.size * (Math.sin(angle) * travel + fall * age ** 2);
      look(
        brush,
        { x, y, angle, radius: cue.size * radius * (1 + growth * age), paint: brush.colour(paint) },
        age,
      );
    }
  }
}
