// A finished match: the best three on steps, the rest in a list, each with the reason for its score.

import { byId, el, redraw } from "../dom.js";
import { badge, playerName } from "./parts.js";

const STEPS = 3;
const points = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export class Podium {
  show({ shown: { match } }) {
    redraw(byId("podium"), match?.podium.length && match, ({ podium, players }) => {
      const placings = podium.map((placing) => ({ ...placing, player: players[placing.seat] }));
      return [
        el("h2", {}, headline(placings)),
        el("div.steps", {}, placings.slice(0, STEPS).map(step)),
        placings.length > STEPS && el("div.rest", {}, placings.slice(STEPS).map(row)),
      ];
    });
  }
}

function headline(placings) {
  const winners = placings.filter(({ rank }) => rank === 1);
  if (placings.length === 1) return "Match over";
  return winners.length === 1 ? [playerName(winners[0].player), " wins!"] : "It’s a draw";
}

const step = ({ player, rank, score, reason }) =>
  el(
    "div.step",
    { "--seat": player.colour, "--rank": rank },
    el("div.player", {}, badge(player), playerName(player)),
    el("b.score", {}, points.format(score)),
    el("small.reason", {}, reason),
    el("div.block", {}, String(rank)),
  );

const row = ({ player, rank, score, reason }) =>
  el(
    "div.player",
    {},
    el("small.rank", {}, `${rank}.`),
    badge(player),
    playerName(player),
    el("small.reason", {}, reason),
    el("b", {}, points.format(score)),
  );
