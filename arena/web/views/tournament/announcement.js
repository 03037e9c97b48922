// Over the board: who is up next and who has yet to come, or the champion.

import { byId, el, redraw, setText } from "../../dom.js";
import { legend } from "../../input/legend.js";
import { crown, gameIcon, playerName } from "../parts.js";

const LONG_NAMES = 24; // in characters

export class Announcement {
  #ready;
  #go;
  // Apart from the buttons, so that a passing second cannot take one from under a finger.
  #clock = byId("forfeit");

  constructor(ready, go) {
    this.#ready = ready;
    this.#go = go;
  }

  show({ tournament, seat, welcome }, { names }) {
    const { awaited, champions, countdown, urgent, next } = tournament;
    this.#clock.hidden = !countdown;
    this.#clock.classList.toggle("urgent", urgent);
    setText(this.#clock.querySelector("b"), countdown);
    byId("announcement").classList.toggle("crowned", Boolean(champions));
    redraw(byId("champion"), champions, champion);

    const call = next && {
      state: next.state,
      occasion: next.occasion,
      game: next.match.game,
      seats: next.match.seats.map((entrant) => ({
        entrant,
        name: names[entrant],
        mine: seat?.entrant === entrant,
        ...awaited.find((each) => each.entrant === entrant),
      })),
      canWatch: tournament.match !== null,
    };
    redraw(byId("up-next"), call, () => this.#call(call, welcome.games[call.game]));
  }

  #call({ state, game, occasion, seats, canWatch }, guide) {
    const watch = canWatch && el("button.primary", { onclick: () => this.#go("/") }, "Watch");
    const title = `${guide.title} · ${occasion}`;
    const chips = seats.map((each) => this.#chip(each));
    if (chips.length === 2) chips.splice(1, 0, el("small", {}, "vs"));
    return [
      el("div.occasion", {}, gameIcon(game), el("div", {}, el("h3", {}, state), el("b", {}, title))),
      el("div.chips", {}, chips, watch),
      seats.some(({ mine, ready }) => mine && ready) && legend(guide.buttons),
    ];
  }

  #chip({ entrant, name, mine, person, ready }) {
    if (person && !ready) {
      const onclick = () => this.#ready(entrant);
      return el("button.chip.primary", { onclick }, playerName({ name }), el("small", {}, "I’m ready"));
    }
    const note = ready ? (mine ? "You’re ready" : "Ready") : ready === false && "Not connected";
    return el("div.chip", { "data-ready": ready }, playerName({ name }), note && el("small", {}, note));
  }
}

function champion({ caption, names, feat, runners_up }) {
  const runnersUp = ({ place, lines }) =>
    lines.map((name, index) => el("div.player", {}, el("small", {}, !index && place), playerName({ name })));
  return [
    crown(),
    el(
      "div",
      {},
      el("h3", {}, caption),
      el("div.winners", { "data-long": names.length > LONG_NAMES }, el("bdi", {}, names)),
      el("p.quiet", {}, feat),
    ),
    el("div.runners-up", {}, runners_up.flatMap(runnersUp)),
  ];
}
