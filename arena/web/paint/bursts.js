// Explosions and their smaller kin. A particle's place is a function of its age, so nothing is stepped.

import { TURN } from "./glide.js";
import { FIRE, GOLD, MIST, WHITE } from "./palette.js";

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
const wave = (look, radius, seconds) => ({ look, number: 1, reach: 0, radius, seconds, growth: 0, vary: 0 });

// `reach`, `radius` and `fall` are in the burst's radii. Without a `paint`, the cue's shows.
const SPRAYS = {
  sparks: [
    wave(flash, 0.9, 0.3),
    { look: streak, number: 10, reach: 1.2, radius: 0.05, seconds: 0.45 },
    { look: streak, number: 5, reach: 0.9, radius: 0.04, seconds: 0.3, paint: WHITE },
  ],
  explosion: [
    wave(flash, 1.8, 0.3),
    wave(ring, 1.15, 0.45),
    { look: puff, number: 12, reach: 0.65, radius: 0.36, seconds: 0.7, paint: FIRE, growth: 0.4 },
    { look: puff, number: 6, reach: 0.35, radius: 0.3, seconds: 0.4, paint: GOLD, growth: 0.3 },
    { look: streak, number: 14, reach: 1.5, radius: 0.03, seconds: 0.7, paint: GOLD },
    { look: shard, number: 10, reach: 1.3, radius: 0.09, seconds: 1 },
  ],
  ring: [wave(flash, 0.8, 0.3), wave(ring, 1, 0.45)],
  debris: [
    { look: shard, number: 14, reach: 1.1, radius: 0.17, seconds: 0.8, fall: 0.5 },
    { look: puff, number: 4, reach: 0.5, radius: 0.35, seconds: 0.5, paint: MIST, growth: 0.6 },
  ],
  dust: [{ look: puff, number: 10, reach: 0.9, radius: 0.2, seconds: 0.9, growth: 1, fall: -0.25 }],
  sparkle: [
    wave(flash, 1, 0.3),
    { look: star, number: 9, reach: 1, radius: 0.24, seconds: 0.8, fall: -0.3 },
    { look: star, number: 4, reach: 0.7, radius: 0.18, seconds: 0.6, paint: WHITE, fall: -0.3 },
  ],
};
const USUAL = { growth: -0.6, fall: 0, vary: 0.4 };

export class Bursts {
  #particles = [];

  /** A `calm` burst has no flash, and fewer particles. */
  add(cue, now, calm) {
    for (const spray of SPRAYS[cue.burst]) {
      if (calm && spray.look === flash) continue;
      const { number, reach, radius, seconds, vary, ...rest } = { ...USUAL, paint: cue.paint, ...spray };
      const varied = (value, share) => value * (1 - share * Math.random());
      for (let index = 0; index < number * (calm ? CALM_SHARE : 1); index++) {
        this.#particles.push({
          ...rest,
          cue,
          born: now,
          angle: Math.random() * TURN,
          reach: varied(reach, 0.7),
          radius: varied(radius, vary),
          seconds: varied(seconds, vary),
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
