// Smooth motion between frames, which come more slowly than a screen draws.

const JUMP = 0.25; // of the stage; further than this is a wrap or a respawn
export const TURN = 2 * Math.PI;
export const DART = 3; // floats: x, y, heading

export const identity = ({ shape, key }) =>
  key === null || key === undefined ? undefined : `${shape} ${key}`;
const turnBetween = (from, to) => to - from - TURN * Math.round((to - from) / TURN);

export function jumped(across, down, bounds) {
  return Math.abs(across) > bounds.width * JUMP || Math.abs(down) > bounds.height * JUMP;
}

export function decodeDarts(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Float32Array(bytes.buffer);
}

export class Glide {
  #bounds;
  #shapes = [];
  #origins = [];
  #since = 0;
  #seconds = 0;

  constructor(bounds) {
    this.#bounds = bounds;
  }

  /** Sets off from wherever each shape is now, so that an early frame causes no jerk. */
  towards(shapes, now, seconds) {
    const current = new Map(this.at(now).map((shape) => [identity(shape), shape]));
    current.delete(undefined);
    this.#shapes = shapes.map((shape) =>
      shape.darts === undefined ? shape : { ...shape, darts: decodeDarts(shape.darts) },
    );
    this.#origins = shapes.map((shape) => current.get(identity(shape)));
    this.#since = now;
    this.#seconds = seconds;
  }

  at(now) {
    const share = (now - this.#since) / this.#seconds;
    if (!(share < 1)) return this.#shapes;
    return this.#shapes.map((to, index) => {
      const from = this.#origins[index];
      if (!from) return to;
      return to.darts ? this.#swarm(from, to, share) : this.#placed(from, to, share);
    });
  }

  #placed(from, to, share) {
    if (jumped(to.x - from.x, to.y - from.y, this.#bounds)) return to;
    const shape = { ...to, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    if ("angle" in to) shape.angle = from.angle + turnBetween(from.angle, to.angle) * share;
    return shape;
  }

  #swarm({ darts: from }, swarm, share) {
    if (from.length !== swarm.darts.length) return swarm;
    const darts = swarm.darts.slice();
    for (let at = 0; at < darts.length; at += DART) {
      const across = darts[at] - from[at];
      const down = darts[at + 1] - from[at + 1];
      if (jumped(across, down, this.#bounds)) continue;
      darts[at] = from[at] + across * share;
      darts[at + 1] = from[at + 1] + down * share;
      darts[at + 2] = from[at + 2] + turnBetween(from[at + 2], darts[at + 2]) * share;
    }
    return { ...swarm, darts };
  }
}
