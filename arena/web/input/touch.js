// Controls on glass: a stick for one thumb and buttons for the other. A finger may slide between them.

import { byId, el, redraw } from "../dom.js";

const DIRECTIONS = { up: [0, -1], left: [-1, 0], right: [1, 0], down: [0, 1] };
const ACTIONS = ["a", "b", "c"];
const DEAD_ZONE = 0.06; // of the stick's width
const LEAST_SHARE = 0.5; // of the thumb's offset along a direction, which leaves each diagonal 30 degrees

export class TouchPad {
  #stick = byId("stick");
  #actions = byId("actions");
  #fingers = new Map(); // the buttons under each
  #directions = [];
  #changed;

  constructor(changed) {
    this.#changed = changed;
    this.#listen(this.#stick, (event) => this.#steer(event));
    this.#listen(this.#actions, ({ clientX, clientY }) => {
      const button = document.elementFromPoint(clientX, clientY)?.closest("#actions [data-button]");
      return button ? [button.dataset.button] : [];
    });
  }

  get held() {
    return [...this.#fingers.values()].flat();
  }

  /** `labels` is a briefing's buttons, or undefined to put the controls away. */
  show(labels) {
    const used = (buttons) => buttons.filter((button) => labels?.[button]);
    const draw = (zone, buttons) =>
      redraw(zone, buttons.length && labels, () =>
        buttons.map((button) => el("div", { "data-button": button }, labels[button])),
      );
    this.#directions = used(Object.keys(DIRECTIONS));
    this.#stick.dataset.directions = this.#directions.join(" ");
    draw(this.#stick, this.#directions);
    draw(this.#actions, used(ACTIONS));
  }

  release() {
    this.#fingers.clear();
    this.#light();
  }

  #listen(zone, buttonsUnder) {
    const update = (event, buttons) => {
      if (buttons) this.#fingers.set(event.pointerId, buttons);
      else this.#fingers.delete(event.pointerId);
      this.#light();
      this.#changed();
    };
    zone.onpointerdown = (event) => {
      zone.setPointerCapture(event.pointerId);
      update(event, buttonsUnder(event));
    };
    zone.onpointermove = (event) => this.#fingers.has(event.pointerId) && update(event, buttonsUnder(event));
    zone.onpointerup = zone.onpointercancel = (event) => update(event, null);
    zone.oncontextmenu = (event) => event.preventDefault();
  }

  #steer({ clientX, clientY }) {
    const { left, top, width, height } = this.#stick.getBoundingClientRect();
    const has = (axis) => this.#directions.some((button) => DIRECTIONS[button][axis]);
    const x = has(0) * ((clientX - left) / width - 0.5);
    const down = has(1) * ((clientY - top) / height - 0.5);
    const y = this.#directions.includes("down") ? down : Math.min(down, 0); // there, all below is left or right
    const least = Math.max(DEAD_ZONE, Math.hypot(x, y) * LEAST_SHARE);
    return this.#directions.filter((button) => DIRECTIONS[button][0] * x + DIRECTIONS[button][1] * y > least);
  }

  #light() {
    const held = this.held;
    for (const button of [...this.#stick.children, ...this.#actions.children]) {
      button.classList.toggle("held", held.includes(button.dataset.button));
    }
  }
}
