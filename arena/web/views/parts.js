// Small pieces that several views share.

import { el } from "../dom.js";

export const gameIcon = (game) => el("img.icon", { src: `/arena/assets/art/${game}/icon.svg`, alt: "" });

/** `bdi` keeps a right-to-left name from reordering its neighbours. */
export const playerName = (player) => el("bdi.name", { title: player.name }, player.name);

/** A seat's number in its colour, so that colour is never the only sign. */
export const badge = (player) =>
  el("span.badge", { "--seat": player.colour }, player.seat === null ? "…" : String(player.seat + 1));

export function botAddress(network, lobby) {
  if (lobby.problem) return el("span.problem", {}, lobby.problem);
  return el("span", {}, "Bots connect to ", el("b", {}, `${network.address}:${lobby.ports[0]}`));
}
