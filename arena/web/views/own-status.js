// All that a controller shows of a match: who you are, your card, the scene's status and the countdown.

import { byId, el, redraw, setText } from "../dom.js";
import { drawBanner, gauge } from "./hud.js";
import { playerRow } from "./parts.js";

export function drawOwnStatus(frame, player, phase) {
  const card = frame.scene.cards.find(({ seat }) => seat === player.seat);
  byId("me").style.setProperty("--seat", player.colour);
  redraw(byId("me-who"), player, playerRow);
  setText(byId("me-score"), card?.score ?? "");
  redraw(byId("me-gauges"), card?.gauges.length && card.gauges, (gauges) => gauges.map(gauge));
  setText(byId("me-status"), frame.scene.status);
  drawBanner(byId("me-banner"), frame.scene.banner || (card?.out && "You’re out"), frame.countdown, phase);
}
