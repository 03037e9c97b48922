// From the game's units to the canvas's pixels.

const EASE_SECONDS = 0.3;
const SETTLED_PIXELS = 0.05;

/** A place `x, y` is drawn at `left + x * scale, top + y * scale`. */
export function viewOf({ x, y, scale }, area) {
  return { scale, left: area.left + area.width / 2 - x * scale, top: area.top + area.height / 2 - y * scale };
}

/** The pose that fits `wanted` into `area`, showing as little beyond `bounds` as it can. */
export function fit(wanted, bounds, area) {
  const scale = Math.min(area.width / wanted.width, area.height / wanted.height);
  const centre = (start, length) => {
    const half = area[length] / scale / 2;
    const within = (value, rect) => {
      const limits = [rect[start] + half, rect[start] + rect[length] - half];
      return Math.min(Math.max(value, Math.min(...limits)), Math.max(...limits));
    };
    return within(within(wanted[start] + wanted[length] / 2, bounds), wanted);
  };
  return { x: centre("left", "width"), y: centre("top", "height"), scale };
}

export class Camera {
  #bounds;
  #rect;
  #pose;
  #area;

  constructor(bounds) {
    this.#bounds = bounds;
  }

  follow(wanted, area, seconds) {
    const target = wanted ?? this.#bounds;
    const share = 1 - Math.exp(-seconds / EASE_SECONDS);
    const eased = (side) => {
      const gap = this.#rect ? target[side] - this.#rect[side] : 0;
      return Math.abs(gap * this.#pose?.scale) > SETTLED_PIXELS ? target[side] - gap * (1 - share) : target[side];
    };
    this.#rect = { left: eased("left"), top: eased("top"), width: eased("width"), height: eased("height") };
    this.#pose = fit(this.#rect, this.#bounds, area);
    this.#area = area;
  }

  view(depth = 1) {
    const middle = this.#bounds.left + this.#bounds.width / 2;
    return viewOf({ ...this.#pose, x: middle + (this.#pose.x - middle) * depth }, this.#area);
  }
}
