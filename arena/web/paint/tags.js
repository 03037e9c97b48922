// Labels over the players, which step aside for each other, and markers for those who are off screen.

import { clamp } from "./camera.js";
import { TURN } from "./glide.js";
import { FONT, NIGHT, WHITE } from "./palette.js";

const HEIGHT = 1.4; // in rem; the other lengths are in heights
const SMALL_HEIGHT = 1;
const TEXT = 0.62;
const PADDING = 0.28;
const NAME_WIDTH = 5.5;
const SPEECH_WIDTH = 11;
const MOST_LIFT = 5;
const SMALL_FIELD = { width: 30, height: 20 }; // in rem; a narrower or lower one has small labels and few names
const MOST_SEATS = 24;
const MOST_NAMED = 12;
const EASE_SECONDS = 0.08;
const SHADE = `${NIGHT}a0`;
const POINTER = new Path2D("M1.05 0L.68 .28V-.28Z");

export class Tags {
  #lifts = new Map();

  draw(brush, tags, { field, rem, elapsed, mySeat }) {
    const { context, players } = brush;
    const small = field.width < SMALL_FIELD.width * rem || field.height < SMALL_FIELD.height * rem;
    const height = (small ? SMALL_HEIGHT : HEIGHT) * rem;
    context.font = `700 ${Math.round(TEXT * height)}px ${FONT}`;
    context.textAlign = "center";
    context.textBaseline = "middle";

    const importance = ({ seat }) => (seat === mySeat) + (players[seat]?.kind === "person");
    const seated = tags
      .filter(({ seat }) => players[seat])
      .sort((one, other) => importance(other) - importance(one))
      .slice(0, MOST_SEATS);
    const crowded = small || seated.length > MOST_NAMED;
    const deservesName = (tag) =>
      !crowded || (small && mySeat !== undefined ? tag.seat === mySeat : importance(tag) > 0);
    const earlier = this.#lifts;
    // No label should hide a player, who is just below a tag.
    const taken = seated
      .map((tag) => brush.point(tag))
      .map(([x, y]) => ({ x, y: y + height / 2, width: height }));
    this.#lifts = new Map();
    for (const tag of [...tags.filter(({ seat }) => seat === null), ...seated]) {
      const [x, y] = brush.point(tag);
      const [nearX, nearY] = nearest(field, x, y, -height / 2);
      const offScreen = nearX !== x || nearY !== y;
      const named = !offScreen && deservesName(tag);
      const label = new Label(context, height, partsOf(brush, tag, named));
      const [middle, centre] = nearest(
        field,
        x,
        offScreen ? y : y - 0.65 * height,
        offScreen ? 1.2 * height : height / 2,
      );
      label.moveTo(middle, centre, field);

      const key = `${tag.seat} ${tag.key ?? tag.text}`;
      const wanted = label.claim(taken, field);
      const lift = wanted + ((earlier.get(key) ?? wanted) - wanted) * Math.exp(-elapsed / EASE_SECONDS);
      this.#lifts.set(key, lift);
      label.moveTo(middle, centre - lift, field).draw();
      if (offScreen)
        label.pointAlong(Math.atan2(y - centre, x - middle), brush.colour(tag.seat ?? tag.paint));
      if (named && tag.seat !== null && tag.text) {
        const bubble = new Label(context, height, [{ text: tag.text, ink: NIGHT, ground: WHITE }]);
        bubble
          .moveTo(middle, centre - lift - 1.4 * height, field)
          .draw()
          .pointAlong(TURN / 4, WHITE, 0.75);
      }
    }
  }
}

function nearest({ left, top, width, height }, x, y, margin) {
  return [clamp(x, left + margin, left + width - margin), clamp(y, top + margin, top + height - margin)];
}

function partsOf(brush, { seat, text, paint }, named) {
  const colour = brush.colour(seat ?? paint);
  if (seat === null) return [{ text, ink: colour, ground: SHADE }];
  const badge = { text: String(seat + 1), ink: NIGHT, ground: colour };
  return named
    ? [badge, { text: brush.players[seat].name, ink: WHITE, ground: SHADE, widest: NAME_WIDTH }]
    : [badge];
}

/** A row of rounded parts, each with its own text and ground. */
class Label {
  constructor(context, height, parts) {
    Object.assign(this, { context, height, parts: parts.map((part) => measured(context, height, part)) });
    this.width = this.parts.reduce((sum, { width }) => sum + width, 0);
  }

  moveTo(x, y, field) {
    [this.x] = nearest(field, x, y, this.width / 2);
    this.y = y;
    return this;
  }

  /** Adds itself to `taken`, and returns how far up (or down) it had to go to hide none of them. */
  claim(taken, field) {
    const { x, y, width, height } = this;
    const hidden = (at) =>
      taken.find(
        (other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - at) < height,
      );
    const firstFree = (step) => {
      let at = y;
      for (let other; (other = hidden(at));) at = other.y + step;
      return at;
    };
    const near = (at) => at >= field.top && Math.abs(y - at) <= MOST_LIFT * height;
    const place = [-height - 1, height + 1].map(firstFree).find(near) ?? y;
    taken.push({ x, y: place, width });
    return y - place;
  }

  draw() {
    const { context, height, parts } = this;
    let left = this.x - this.width / 2;
    const fill = (width, ground) => {
      context.fillStyle = ground;
      context.beginPath();
      context.roundRect(left, this.y - height / 2, width, height, height / 2);
      context.fill();
    };
    fill(this.width, parts.at(-1).ground);
    for (const part of parts) {
      if (part !== parts.at(-1)) fill(part.width, part.ground);
      context.fillStyle = part.ink;
      context.fillText(part.text, left + part.width / 2, this.y + 0.04 * height);
      left += part.width;
    }
    return this;
  }

  pointAlong(angle, colour, size = 1) {
    const { context, height } = this;
    const overhang = (this.width - height) / 2;
    context.setTransform(height * size, 0, 0, height * size, this.x + overhang * Math.cos(angle), this.y);
    context.rotate(angle);
    context.fillStyle = colour;
    context.fill(POINTER);
    context.resetTransform();
  }
}

function measured(context, height, part) {
  const room = (part.widest ?? SPEECH_WIDTH) * height;
  const characters = [...part.text];
  const share = room / context.measureText(part.text).width;
  const text = share >= 1 ? part.text : `${characters.slice(0, characters.length * share - 1).join("")}…`;
  return { ...part, text, width: Math.max(height, context.measureText(text).width + 2 * PADDING * height) };
}
