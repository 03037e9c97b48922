// The joining addresses, under a demonstration.

import { byId, el, redraw } from "../dom.js";
import { botAddress } from "./parts.js";

export class Invitation {
  show({ overview: { network, lobbies }, shown, guide }) {
    const lobby = shown.demo && lobbies.find(({ game }) => game === shown.game);
    redraw(byId("invitation"), lobby && { network, lobby }, () => [
      el("span.quiet", {}, guide.tagline),
      el("strong", {}, "Join at ", el("b", {}, `${network.address}:${network.web_port}`)),
      botAddress(network, lobby),
    ]);
  }
}
