// A game's lobby: who is waiting, how to play its level, and how your last match went.

import { byId, el, redraw } from "../dom.js";
import { legend } from "../input/legend.js";
import { botAddress, gameIcon, playerRow, renameButton, tipList, youMark } from "./parts.js";
import { resultLine } from "./podium.js";

export class Lobby {
  show({ overview: { network }, shown: { lobby }, guide, me, result }) {
    const last = me && result?.match.game === lobby?.game && result?.match;
    redraw(byId("lobby"), lobby && { lobby, network, me, last: last?.id }, () => [
      el(
        "header",
        {},
        gameIcon(lobby.game),
        el("div", {}, el("h2", {}, guide.title), el("p.quiet", {}, guide.tagline)),
      ),
      el("p.waiting", {}, waiting(lobby, me)),
      last && resultLine(last, me),
      el("div.columns", {}, players(lobby, me), howToPlay(lobby, me)),
      !me && el("p.quiet", {}, botAddress(network, lobby)),
    ]);
  }
}

function waiting(lobby, me) {
  if (me?.seat === null) return "The seats are full: you are in line";
  if (me)
    return `You’re in! ${lobby.starts_on_ready ? "It starts when all are ready" : "Waiting for the start"}`;
  if (lobby.locked) return "The organiser has locked this lobby";
  return lobby.players.length < lobby.min_seats ? "Waiting for players" : "Waiting for the start";
}

function howToPlay({ briefing, levels, level }, me) {
  const title = levels.find(({ name }) => name === level)?.title;
  return el(
    "div",
    {},
    el("h3", {}, title ? `How to play · ${title}` : "How to play"),
    el("p.goal", {}, briefing.goal),
    tipList(briefing),
    me && legend(briefing.buttons),
  );
}

function players(lobby, me) {
  const row = (player) => {
    const note = player.ready && player.present ? "Ready" : player.note;
    const mine = player.id === me?.id && [youMark(), renameButton()];
    return playerRow(player, mine, el("small", { "data-note": note }, note));
  };
  return el(
    "div",
    {},
    el("h3", {}, lobby.heading),
    el("div.players", {}, lobby.players.length ? lobby.players.map(row) : el("p.quiet", {}, "Nobody yet.")),
  );
}
