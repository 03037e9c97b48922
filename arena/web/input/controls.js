// Tells the host which buttons this screen's one person holds, on keys and glass together.

import { byId, redraw } from "../dom.js";
import { Keys } from "./keys.js";
import { legend } from "./legend.js";
import { TouchPad } from "./touch.js";

export const SLOT = 0;
const REPEAT_MS = 500; // the host lets go of buttons that it stops hearing about

export class Controls {
  #link;
  #sent = "";
  #repeat;
  #keys = new Keys(() => this.#report());
  #pad = new TouchPad(() => this.#report());

  constructor(link) {
    this.#link = link;
    // The release of a key or finger is never heard once the page has lost the focus.
    addEventListener("blur", () => this.#release());
    document.addEventListener("visibilitychange", () => this.#release());
    // The host lets go of a dropped screen's buttons.
    link.on("Welcome", () => this.#sent && this.#send());
  }

  show({ seat, guide }) {
    const buttons = seat?.match && (seat.match.briefing ?? guide).buttons;
    const playing = Boolean(buttons);
    if (this.#keys.active && !playing) this.#release();
    this.#keys.active = playing;
    document.body.classList.toggle("playing", playing);
    this.#pad.show(buttons);
    redraw(byId("keys"), buttons, legend);
    this.#report();
  }

  #release() {
    this.#keys.release();
    this.#pad.release();
    this.#report();
  }

  get #held() {
    return [...new Set([...this.#keys.held, ...this.#pad.held])].sort();
  }

  #report() {
    if (this.#held.join() !== this.#sent) this.#send();
  }

  #send() {
    const buttons = this.#held;
    this.#sent = buttons.join();
    this.#link.send("Hold", { slot: SLOT, buttons });
    clearTimeout(this.#repeat);
    if (buttons.length) this.#repeat = setTimeout(() => this.#send(), REPEAT_MS);
  }
}
