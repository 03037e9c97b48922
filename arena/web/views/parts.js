// Small pieces that several views share.

import { el } from "../dom.js";
import { paintedArt } from "../paint/art.js";

export const gameIcon = (game) => el("img.icon", { src: `/arena/assets/art/${game}/icon.svg`, alt: "" });

/** `bdi` keeps a right-to-left name from reordering its neighbours. */
export const playerName = (player) => el("bdi.name", { title: player.name }, player.name);

/** A seat's number in its colour, so that colour is never the only sign. */
export const badge = (player) =>
  el("span.badge", { "--seat": player.colour }, player.seat === null ? "…" : String(player.seat + 1));

/** A face with its numbered badge. It is 2em wide, unless a style gives `.portrait` another width. */
export function portrait(player) {
  const face = el("img", { alt: "" });
  paintedArt(player.face, player.colour).then(
    (address) => (face.src = address),
    () => face.remove(), // the host is out of reach, and the badge is enough
  );
  return el("span.portrait", { "--seat": player.colour }, face, el("b", {}, String(player.badge + 1)));
}

export function botAddress(network, lobby) {
  if (lobby.problem) return el("span.problem", {}, lobby.problem);
  return el("span", {}, "Bots connect to ", el("b", {}, `${network.address}:${lobby.ports[0]}`));
}
