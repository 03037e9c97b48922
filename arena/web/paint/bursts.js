// What a cue looks like. Each particle's place is a function of its age, so a burst needs no stepping.

import { TURN } from "./glide.js";
import { FIRE, GOLD, MIST, WHITE } from "./palette.js";

const MOST_BURSTS = 80;

// Sizes are shares of the burst's radius. Where `colours` are missing, the cue's paint shows.
const RECIPES = {
  sparks: { seconds: 0.45, flash: 0.9, count: 12, look: streak, size: 0.05, colours: [null, WHITE] },
  explosion: { seconds: 0.9, flash: 2.2, ring: 0.08, count: 28, look: ember, size: 0.45, colours: [FIRE, GOLD, null] },
  ring: { seconds: 0.55, ring: 0.12, count: 0 },
  debris: { seconds: 0.8, count: 12, look: shard, size: 0.16, colours: [null] },
  dust: { seconds: 0.9, count: 12, look: puff, size: 0.3, colours: [null, MIST] },
  sparkle: { seconds: 0.8, flash: 1, count: 10, look: star, size: 0.18, colours: [null, WHITE] },
};

export class Bursts {
  #bursts = [];

  add(cue, now) {
    const recipe = RECIPES[cue.burst];
    const particles = Array.from({ length: recipe.count }, (_, index) => ({
      angle: Math.random() * TURN,
      reach: 0.3 + 0.7 * Math.random(),
      size: recipe.size * (0.5 + Math.random()),
      colour: recipe.colours[index % recipe.colours.length],
    }));
    this.#bursts = [...this.#bursts.slice(1 - MOST_BURSTS), { cue, recipe, particles, born: now }];
  }

  draw(brush, now) {
    this.#bursts = this.#bursts.filter(({ born, recipe }) => now - born < recipe.seconds);
    for (const burst of this.#bursts) drawBurst(brush, burst, (now - burst.born) / burst.recipe.seconds);
    brush.context.globalAlpha = 1;
  }
}

function drawBurst(brush, { cue, recipe, particles }, age) {
  const { context } = brush;
  const paint = brush.colour(cue.paint);
  const spread = cue.size * (1 - (1 - age) ** 3);
  const life = 1 - age;
  if (recipe.flash) brush.glow(cue, cue.size * recipe.flash, recipe.colours[0] ?? paint, life ** 3);
  if (recipe.ring) {
    context.globalAlpha = life ** 2;
    brush.disc({ ...cue, radius: spread, outline: cue.size * recipe.ring * life });
  }
  for (const { angle, reach, size, colour } of particles) {
    const x = cue.x + Math.cos(angle) * spread * reach;
    const y = cue.y + Math.sin(angle) * spread * reach;
    context.globalAlpha = life;
    recipe.look(brush, { x, y, angle, paint: colour ?? paint, corner: 0, outline: 0 }, size * cue.size, life);
    context.resetTransform();
  }
}

function streak(brush, particle, size, life) {
  brush.box({ ...particle, width: size * 6 * life, height: size });
}

function ember(brush, particle, size, life) {
  brush.disc({ ...particle, radius: (size * life) / 8 });
  brush.glow(particle, size * (0.5 + life), particle.paint, life);
}

function shard(brush, particle, size, life) {
  brush.box({ ...particle, width: size, height: size / 2, angle: particle.angle + life * TURN });
}

function puff(brush, particle, size, life) {
  brush.context.globalAlpha = life / 3;
  brush.disc({ ...particle, radius: size * (1.2 - life) });
}

function star(brush, particle, size, life) {
  for (const angle of [0, TURN / 4]) {
    brush.box({ ...particle, width: 2 * size * life, height: (size * life) / 3, angle });
    brush.context.resetTransform();
  }
}
