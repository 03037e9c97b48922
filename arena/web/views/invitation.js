// The joining addresses, under a demonstration.

import { byId, el, redraw } from "../dom.js";
import { botAddress, webAddress } from "./parts.js";

export class Invitation {
  show({ overview: { network, lobbies }, shown, guide }) {
    const lobby = shown.demo && lobbies.find(({ game }) => game === shown.game);
    redraw(byId("invitation"), lobby && { network, lobby }, () => [
      el("span.quiet", {}, guide.tagline),
      webAddress(network),
      botAddress(network, lobby),
    ]);
  }
}
