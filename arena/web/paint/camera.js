// From the game's units to the canvas's pixels.

const EASE_SECONDS = 0.3;
const CLOSE_EASE_SECONDS = 0.12;
const CLOSE_LEEWAY = 0.35; // of a close-up: how far its subject may be from the middle, near the stage's edge
const SETTLED_PIXELS = 0.05;

export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** A place `x, y` is drawn at `left + x * scale, top + y * scale`. */
function viewOf({ x, y, scale }, area) {
  return { scale, left: area.left + area.width / 2 - x * scale, top: area.top + area.height / 2 - y * scale };
}

/** The pose that fits `wanted` into `area`, slid back over the stage, and down to its floor if it has one. */
function fit(wanted, bounds, area, hasFloor) {
  const scale = Math.min(area.width / wanted.width, area.height / wanted.height);
  const [halfWidth, halfHeight] = [area.width / scale / 2, area.height / scale / 2];
  const floor = bounds.top + bounds.height - halfHeight;
  const x = within(
    wanted.left + wanted.width / 2,
    [bounds.left + halfWidth, bounds.left + bounds.width - halfWidth],
    halfWidth - wanted.width * (0.5 - wanted.leeway),
  );
  const y = within(
    wanted.top + wanted.height / 2,
    [Math.min(hasFloor ? floor : Infinity, bounds.top + halfHeight), floor],
    halfHeight - wanted.height * (0.5 - wanted.leeway),
  );
  return { x, y, scale };
}

function within(value, [low, high], slack) {
  return clamp(low <= high ? clamp(value, low, high) : (low + high) / 2, value - slack, value + slack);
}

function overlap(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const width = Math.min(one.left + one.width, other.left + other.width) - left;
  return { left, top, width, height: Math.min(one.top + one.height, other.top + other.height) - top };
}

/** The whole stage, in the middle of `area`. */
export function fitted(bounds, area) {
  const scale = Math.min(area.width / bounds.width, area.height / bounds.height);
  return viewOf({ x: bounds.left + bounds.width / 2, y: bounds.top + bounds.height / 2, scale }, area);
}

export class Camera {
  field; // the pixels that show the world: only the stage's own, unless the camera roams
  #bounds;
  #roams = false; // a scene has asked for a camera
  #shot;
  #pose;
  #view;

  constructor(bounds) {
    this.#bounds = bounds;
  }

  /** A `closeUp` is a place, and the `span` to show around it. It overrules the scene's `wanted` view. */
  follow(wanted, closeUp, area, seconds) {
    const bounds = this.#bounds;
    this.#roams ||= Boolean(wanted);
    if (this.#roams || closeUp || this.#shot) {
      const goal = closeUp ? this.#around(closeUp, area) : { ...(wanted ?? bounds), leeway: 0 };
      this.#ease(goal, Math.exp(-seconds / (closeUp ? CLOSE_EASE_SECONDS : EASE_SECONDS)));
      this.#pose = fit(this.#shot, bounds, area, this.#roams);
    }
    const { scale, left, top } = (this.#view = this.#shot ? viewOf(this.#pose, area) : fitted(bounds, area));
    const [width, height] = [bounds.width * scale, bounds.height * scale];
    const stage = { left: left + bounds.left * scale, top: top + bounds.top * scale, width, height };
    this.field = this.#roams ? area : overlap(stage, area);
  }

  view(depth = 1) {
    const travel = this.#shot ? this.#pose.x - this.#bounds.left - this.#bounds.width / 2 : 0;
    return { ...this.#view, left: this.#view.left + travel * (1 - depth) * this.#view.scale };
  }

  /** Calls `draw`, which shows nothing beyond the stage unless the camera roams. */
  confine(context, draw) {
    context.save();
    if (!this.#roams) {
      const { left, top, width, height } = this.field;
      context.beginPath();
      context.rect(...[left, top, width, height].map(Math.round));
      context.clip();
    }
    draw();
    context.restore();
  }

  /** Never further out than the whole stage. */
  #around({ x, y, span }, area) {
    const side = Math.min(span, Math.min(area.width, area.height) / fitted(this.#bounds, area).scale);
    return { left: x - side / 2, top: y - side / 2, width: side, height: side, leeway: CLOSE_LEEWAY };
  }

  #ease(goal, remaining) {
    const shot = this.#shot ?? goal;
    const sides = Object.keys(goal);
    const isFar = (side) => Math.abs((goal[side] - shot[side]) * this.#pose?.scale) > SETTLED_PIXELS;
    const share = sides.some(isFar) ? remaining : 0;
    this.#shot = Object.fromEntries(sides.map((side) => [side, goal[side] + (shot[side] - goal[side]) * share]));
  }
}
