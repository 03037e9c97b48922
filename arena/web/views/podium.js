// A finished match: the best three on steps, the rest in a list, each with the reason for its score.

import { byId, el, redraw } from "../dom.js";
import { badge, playerName } from "./parts.js";

const STEPS = 3;

export class Podium {
  show({ shown: { match } }) {
    redraw(byId("podium"), match?.podium.length && match, ({ podium, players, headline, remark }) => {
      const placings = podium.map((placing) => ({ ...placing, player: players[placing.seat] }));
      return [
        el("h2", {}, headline),
        remark && el("p.remark.quiet", {}, remark),
        el("div.steps", {}, placings.slice(0, STEPS).map(step)),
        placings.length > STEPS && el("div.rest", {}, placings.slice(STEPS).map(row)),
      ];
    });
  }
}

const step = ({ player, rank, place, score_text, reason }) =>
  el(
    "div.step",
    { "--seat": player.colour, "--rank": rank },
    el("div.player", {}, badge(player), playerName(player)),
    el("b.score", {}, score_text),
    el("small.reason", {}, reason),
    el("div.block", {}, place),
  );

const row = ({ player, rank, score_text, reason }) =>
  el(
    "div.player",
    {},
    el("small.rank", {}, `${rank}.`),
    badge(player),
    playerName(player),
    el("small.reason", {}, reason),
    el("b", {}, score_text),
  );
