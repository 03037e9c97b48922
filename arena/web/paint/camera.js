// From the game's units to the canvas's pixels.

const EASE_SECONDS = 0.3;
const SETTLED_PIXELS = 0.05;

export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** A place `x, y` is drawn at `left + x * scale, top + y * scale`. */
function viewOf({ x, y, scale }, area) {
  return { scale, left: area.left + area.width / 2 - x * scale, top: area.top + area.height / 2 - y * scale };
}

/** The pose that fits `wanted` into `area`, slid back over the stage and down to its floor. */
function fit(wanted, bounds, area) {
  const scale = Math.min(area.width / wanted.width, area.height / wanted.height);
  const [halfWidth, halfHeight] = [area.width / scale / 2, area.height / scale / 2];
  const floor = bounds.top + bounds.height - halfHeight;
  const x = within(
    wanted.left + wanted.width / 2,
    [bounds.left + halfWidth, bounds.left + bounds.width - halfWidth],
    halfWidth - wanted.width / 2,
  );
  const y = within(
    wanted.top + wanted.height / 2,
    [Math.min(floor, bounds.top + halfHeight), floor],
    halfHeight - wanted.height / 2,
  );
  return { x, y, scale };
}

function within(value, [low, high], slack) {
  return clamp(low <= high ? clamp(value, low, high) : (low + high) / 2, value - slack, value + slack);
}

/** The whole stage, in the middle of `area`. */
export function fitted(bounds, area) {
  const scale = Math.min(area.width / bounds.width, area.height / bounds.height);
  return viewOf({ x: bounds.left + bounds.width / 2, y: bounds.top + bounds.height / 2, scale }, area);
}

export class Camera {
  field; // the pixels that show the world: only the stage's own, until a scene asks for a camera
  #bounds;
  #shot;
  #pose;
  #view;

  constructor(bounds) {
    this.#bounds = bounds;
  }

  follow(wanted, area, seconds) {
    const bounds = this.#bounds;
    if (!wanted && !this.#shot) {
      const { scale, left, top } = (this.#view = fitted(bounds, area));
      const [width, height] = [bounds.width * scale, bounds.height * scale];
      this.field = { left: left + bounds.left * scale, top: top + bounds.top * scale, width, height };
      return;
    }
    const goal = wanted ?? bounds;
    const remaining = Math.exp(-seconds / EASE_SECONDS);
    const eased = (side) => {
      const gap = this.#shot ? goal[side] - this.#shot[side] : 0;
      return gap && Math.abs(gap * this.#pose.scale) > SETTLED_PIXELS
        ? goal[side] - gap * remaining
        : goal[side];
    };
    this.#shot = { left: eased("left"), top: eased("top"), width: eased("width"), height: eased("height") };
    this.#pose = fit(this.#shot, bounds, area);
    this.#view = viewOf(this.#pose, area);
    this.field = area;
  }

  view(depth = 1) {
    const travel = this.#shot ? this.#pose.x - this.#bounds.left - this.#bounds.width / 2 : 0;
    return { ...this.#view, left: this.#view.left + travel * (1 - depth) * this.#view.scale };
  }

  /** Calls `draw`, which shows nothing beyond the stage unless the camera roams. */
  confine(context, draw) {
    context.save();
    if (!this.#shot) {
      const { left, top, width, height } = this.field;
      context.beginPath();
      context.rect(...[left, top, width, height].map(Math.round));
      context.clip();
    }
    draw();
    context.restore();
  }
}
