// Small pieces that several views share.

import { el } from "../dom.js";
import { paintedArt } from "../paint/art.js";

export const gameIcon = (game) => el("img.icon", { src: `/arena/assets/art/${game}/icon.svg`, alt: "" });

/** `bdi` keeps a right-to-left name from reordering its neighbours. */
export const playerName = (player) => el("bdi.name", { title: player.name }, player.name);

/** A face with its numbered badge. It is 2em wide, unless a style gives `.portrait` another width. */
export function portrait(player) {
  const face = el("img", { alt: "" });
  paintedArt(player.face, player.colour).then(
    (address) => (face.src = address),
    () => face.remove(), // the host is out of reach, and the badge is enough
  );
  return el("span.portrait", { "--seat": player.colour }, face, el("b", {}, String(player.badge + 1)));
}

export const playerRow = (player, ...rest) =>
  el("div.player", {}, portrait(player), playerName(player), ...rest);

export const youMark = () => el("span.you", {}, "You");

export const crown = () => el("span.crown", { role: "img", ariaLabel: "Champion" });

export const tipList = ({ tips }) =>
  el(
    "ul.tips",
    {},
    tips.map((tip) => el("li", {}, tip)),
  );

export const pointsText = (points) => `${points} ${points === 1 ? "point" : "points"}`;

export const webAddress = ({ address, web_port }) =>
  el("strong.address", {}, "Join at ", el("b", {}, `${address}:${web_port}`));

export function botAddress(network, lobby) {
  if (lobby.problem) return el("span.problem", {}, lobby.problem);
  return el("span", {}, "Bots connect to ", el("b", {}, `${network.address}:${lobby.ports[0]}`));
}

/** `Join` hears its clicks. */
export const renameButton = () =>
  el("button.rename", { ariaLabel: "Change your name", title: "Change your name" });
