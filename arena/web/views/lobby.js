// A game's lobby: how to play, and who is waiting.

import { byId, el, redraw } from "../dom.js";
import { keyLegend } from "../input/keys.js";
import { badge, botAddress, gameIcon, playerName } from "./parts.js";

export class Lobby {
  show({ overview: { network }, shown: { lobby }, guide, seat }) {
    const me = seat?.player;
    redraw(byId("lobby"), lobby && { lobby, network, me }, () => [
      el(
        "header",
        {},
        gameIcon(lobby.game),
        el("div", {}, el("h2", {}, guide.title), el("p.quiet", {}, guide.tagline)),
      ),
      el("p.waiting", {}, waiting(lobby, me)),
      el("div.columns", {}, howToPlay(guide, me), players(lobby, me)),
      !me && el("p.quiet", {}, botAddress(network, lobby)),
    ]);
  }
}

function waiting(lobby, me) {
  if (me)
    return me.seat === null ? "The seats are full: you are in line" : "You’re in! Waiting for the start";
  if (lobby.locked) return "The organiser has locked this lobby";
  return lobby.players.length < lobby.min_seats ? "Waiting for players" : "Waiting for the start";
}

function howToPlay(guide, me) {
  const lines = [].map((line) => el("li", {}, line));
  return el(
    "div",
    {},
    el("h3", {}, "How to play"),
    el("ul", {}, lines),
    me && el("div.legend", {}, keyLegend(guide)),
  );
}

function players(lobby, me) {
  const level = lobby.levels.find(({ name }) => name === lobby.level);
  const row = (player) => {
    const note = player.id === me?.id ? "You" : player.note;
    return el("div.player", {}, badge(player), playerName(player), el("small", { "data-note": note }, note));
  };
  return el(
    "div",
    {},
    el("h3", {}, lobby.heading),
    el("div.players", {}, lobby.players.length ? lobby.players.map(row) : el("p.quiet", {}, "Nobody yet.")),
    level && [el("h3", {}, `Level · ${level.title}`), el("p.quiet", {}, level.about)],
  );
}
