// A seated phone is a controller, unless its owner has asked to see the world on it as well.

import { byId, setText } from "../dom.js";
import { thisBrowser } from "../memory.js";

const touch = matchMedia("(pointer: coarse)");

export class WorldSwitch {
  #wanted = thisBrowser.get("world") === "shown";

  constructor(changed) {
    byId("world").onclick = () => {
      this.#wanted = !this.#wanted;
      thisBrowser.set("world", this.#wanted ? "shown" : "hidden");
      changed();
    };
  }

  /** `detail` is for `Watch`. */
  choose(me) {
    const isController = touch.matches && Boolean(me) && !this.#wanted;
    return { isController, detail: isController ? "status" : touch.matches ? "phone" : "full" };
  }

  show({ seat, member, party, isController }) {
    document.body.classList.toggle("controller", isController);
    byId("world").hidden = !(touch.matches && (seat?.match || (member && party.stage === "playing")));
    setText(byId("world"), this.#wanted ? "Hide game" : "Show game");
  }
}
