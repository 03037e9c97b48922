// Labels over the players, which step aside for each other, and markers for those who are off screen.

import { clamp } from "./camera.js";
import { TURN } from "./glide.js";
import { Label } from "./label.js";
import { FONT, NIGHT, WHITE } from "./palette.js";

const HEIGHT = 1.8; // in rem; the other lengths are in heights
const SMALL_HEIGHT = 1.35; // its text is 12 px at the smallest rem
const TEXT = 0.62;
const NAME_WIDTH = 5.5;
const SMALL_FIELD = { width: 30, height: 20 }; // in rem; a narrower or lower one has small labels
const MOST_SEATS = 24;
const CROWDS = { bot: 3, person: 5 }; // this many tags in one spot make a name give way to its badge
const CROWD_SECONDS = 1; // and it comes back only after this, so that it does not flicker
const EASE_SECONDS = 0.08;
const SHADE = `${NIGHT}b3`;
// Where a label may step to, nearest first. Below it is the player, so that comes late.
const effort = ([x, y]) => Math.hypot(x, y * (y < 0 ? 1.2 : 3));
const range = (reach) => Array.from({ length: 2 * reach + 1 }, (_, step) => (step - reach) * 0.56);
const STEPS = range(10)
  .flatMap((x) => range(8).map((y) => [x, y]))
  .sort((one, other) => effort(one) - effort(other));

export class Tags {
  #offsets = new Map();
  #crowdedAt = new Map();

  draw(brush, tags, { field, rem, now, elapsed, mySeat }) {
    const { context, players } = brush;
    const small = field.width < SMALL_FIELD.width * rem || field.height < SMALL_FIELD.height * rem;
    const height = (small ? SMALL_HEIGHT : HEIGHT) * rem;
    context.font = `700 ${Math.ceil(TEXT * height)}px ${FONT}`;
    context.textAlign = "center";
    context.textBaseline = "middle";

    const importance = ({ seat }) => (seat === mySeat) + (players[seat].kind === "person");
    const seated = tags
      .filter(({ seat }) => players[seat])
      .sort((one, other) => importance(other) - importance(one))
      .slice(0, MOST_SEATS);
    // No label should hide a player, who is just below a tag.
    const taken = seated
      .map((tag) => brush.point(tag))
      .map(([x, y]) => ({ x, y: y + height / 2, width: height }));
    this.#noticeCrowds(seated, taken, players, height, now);
    const hasRoom = ({ seat }) => !(now - this.#crowdedAt.get(seat) < CROWD_SECONDS);
    const earlier = this.#offsets;
    const remaining = Math.exp(-elapsed / EASE_SECONDS);
    this.#offsets = new Map();
    for (const tag of [...seated, ...tags.filter(({ seat }) => seat === null)]) {
      const [x, y] = brush.point(tag);
      const [nearX, nearY] = nearest(field, x, y, -height / 2);
      const offScreen = nearX !== x || nearY !== y;
      const mine = tag.seat !== null && tag.seat === mySeat;
      const named = !offScreen && (mine || hasRoom(tag));
      const label = new Label(context, height, partsOf(brush, tag, named, mine));
      const lift = offScreen ? 0 : (mine ? 1.1 : 0.65) * height;
      label.moveTo(...nearest(field, x, y - lift, (offScreen ? 1.2 : 0.5) * height), field);

      const key = `${tag.seat} ${tag.key ?? tag.text}`;
      const last = earlier.get(key);
      const goal = mine ? [0, 0] : freeStep(label, taken, field, last?.goal);
      const offset = goal.map((to, axis) => to + ((last?.offset[axis] ?? to) - to) * remaining);
      this.#offsets.set(key, { goal, offset });
      taken.push(stepped(label, goal));
      label.moveTo(label.x + offset[0] * height, label.y + offset[1] * height, field).draw();
      if (offScreen) label.pointAlong(Math.atan2(y - label.y, x - label.x), brush.colour(tag.seat ?? tag.paint));
      else if (mine) label.pointAlong(TURN / 4, WHITE);
      if (named && tag.seat !== null && tag.text) {
        const bubble = new Label(context, height, [{ text: tag.text, ink: NIGHT, ground: WHITE }]);
        bubble
          .moveTo(label.x, label.y - 1.4 * height, field)
          .draw()
          .pointAlong(TURN / 4, WHITE, 0.75);
      }
    }
  }

  #noticeCrowds(seated, spots, players, height, now) {
    seated.forEach(({ seat }, index) => {
      const { x, y } = spots[index];
      const near = (other) => Math.abs(other.x - x) < NAME_WIDTH * height && Math.abs(other.y - y) < 1.5 * height;
      if (spots.filter(near).length >= (CROWDS[players[seat].kind] ?? CROWDS.bot)) this.#crowdedAt.set(seat, now);
    });
  }
}

function nearest({ left, top, width, height }, x, y, margin) {
  return [clamp(x, left + margin, left + width - margin), clamp(y, top + margin, top + height - margin)];
}

const stepped = ({ x, y, width, height }, step) => ({ x: x + step[0] * height, y: y + step[1] * height, width });

/** No step if the label hides nothing, or else the one that it took before, or else the nearest that is free. */
function freeStep(label, taken, field, habit = STEPS[0]) {
  const isFree = (step) => {
    const { x, y, width } = stepped(label, step);
    const hides = (other) =>
      Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < label.height;
    const inside =
      Math.abs(x - field.left - field.width / 2) <= (field.width - width) / 2 + 1 &&
      Math.abs(y - field.top - field.height / 2) <= (field.height - label.height) / 2 + 1;
    return inside && !taken.some(hides);
  };
  const best = STEPS.find(isFree) ?? STEPS[0];
  return effort(best) > effort(habit) / 2 && isFree(habit) ? habit : best;
}

function partsOf(brush, { seat, text, paint }, named, mine) {
  const colour = brush.colour(seat ?? paint);
  if (seat === null) return [{ text, ink: colour, ground: SHADE }];
  const player = brush.players[seat];
  const badge = { text: String(player.badge + 1), ink: NIGHT, ground: colour };
  if (mine) return [badge, { text: "You", ink: NIGHT, ground: WHITE }];
  return named ? [badge, { text: player.name, ink: WHITE, ground: SHADE, widest: NAME_WIDTH }] : [badge];
}
