// A finished match: the best three on steps, the rest in a list, each with the reason for its score.

import { byId, el, redraw } from "../dom.js";
import { playerName, playerRow, pointsText, portrait, youMark } from "./parts.js";

const STEPS = 3;

export class Podium {
  show({ shown: { match }, welcome: { screen }, member, party }) {
    const cup = member && cupLine(member, party);
    redraw(byId("podium"), match?.podium.length && [match, screen, cup], () => {
      const placings = placingsOf(match, screen);
      const mine = placings.find(({ isMine }) => isMine);
      return [
        el("h2", {}, match.headline),
        match.remark && el("p.remark.quiet", {}, match.remark),
        mine && el("p.own", {}, [`You came ${mine.place}`, cup].filter(Boolean).join(" · ")),
        el("div.steps", {}, placings.slice(0, STEPS).map(step)),
        placings.length > STEPS && el("div.rest", {}, placings.slice(STEPS).map(row)),
        match.next_up && el("p.next", {}, `Next: ${match.next_up}`),
      ];
    });
  }
}

/** A match that `me` played, in one line. */
export function resultLine(match, me) {
  const { place, reason } = placingsOf(match, me.screen).find(({ isMine }) => isMine);
  const own = reason ? `You came ${place}: ${reason}` : `You came ${place}`;
  return el("p.result", {}, el("b", {}, `Last match: ${match.headline}`), el("span.quiet", {}, own));
}

const placingsOf = ({ podium, players }, screen) =>
  podium.map((each) => ({
    ...each,
    player: players[each.seat],
    isMine: players[each.seat].screen === screen,
  }));

const cupLine = ({ gained }, { stage }) =>
  stage === "podium" ? `+${pointsText(gained)}` : "Others are still playing";

const step = ({ player, isMine, rank, place, score_text, reason }) =>
  el(
    "div.step",
    { "--seat": player.colour, "--rank": rank, "data-mine": isMine },
    isMine && youMark(),
    portrait(player),
    playerName(player),
    el(
      "div.block",
      {},
      el("b.place", {}, place),
      el("b.score", {}, score_text),
      el("small.reason", {}, reason),
    ),
  );

const row = ({ player, isMine, place, score_text, reason }) =>
  el(
    "div.placing",
    { "data-mine": isMine },
    el("small", {}, place),
    playerRow(player, isMine && youMark()),
    el("small.reason", {}, reason),
    el("b", {}, score_text),
  );
