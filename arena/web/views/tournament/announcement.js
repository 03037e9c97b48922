// Over the board: who is up next and who has yet to come, or the champion.

import { byId, el, redraw, setText } from "../../dom.js";
import { keyLegend } from "../../input/keys.js";
import { gameIcon, playerName } from "../parts.js";
import { crown } from "./pieces.js";

const URGENT_SECONDS = 10;
const LAST_MEDAL = 3;
const MOST_RUNNERS_UP = 3;

export class Announcement {
  #ready;
  #go;
  // Apart from the buttons, so that a passing second cannot take one from under a finger.
  #clock = byId("forfeit");

  constructor(ready, go) {
    this.#ready = ready;
    this.#go = go;
  }

  show(
    { tournament: { board, awaited, seconds_left, match, paused, up_next }, seat, welcome },
    { names, next },
  ) {
    const left = paused ? null : seconds_left;
    this.#clock.hidden = left === null;
    this.#clock.classList.toggle("urgent", left <= URGENT_SECONDS);
    setText(this.#clock.querySelector("b"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    byId("announcement").classList.toggle("crowned", board.over);

    const podium = board.over && board.standings.filter((row) => !row.disqualified && row.rank <= LAST_MEDAL);
    redraw(byId("champion"), podium && { podium, names }, champion);
    const call = next && {
      state: paused ? "Paused" : up_next && !awaited.length ? "Playing now" : "Up next",
      game: next.event.game,
      occasion: occasion(next, welcome.games),
      seats: next.match.seats.map((entrant) => ({
        entrant,
        name: names[entrant],
        mine: seat?.player.name === names[entrant],
        ...awaited.find((each) => each.entrant === entrant),
      })),
      match,
    };
    redraw(byId("up-next"), call, () => this.#call(call, welcome.games[call.game]));
  }

  #call({ state, game, occasion, seats, match }, guide) {
    const watch = match && el("button.primary", { onclick: () => this.#go("/") }, "Watch");
    const chips = seats.map((each) => this.#chip(each));
    if (chips.length === 2) chips.splice(1, 0, el("small", {}, "vs"));
    return [
      el("div.occasion", {}, gameIcon(game), el("div", {}, el("h3", {}, state), el("b", {}, occasion))),
      el("div.chips", {}, chips, watch),
      seats.some(({ mine, ready }) => mine && ready) && el("div.legend", {}, keyLegend(guide)),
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

function occasion({ event, round, bout, match }, games) {
  const number = bout.matches.indexOf(match) + 1;
  const isHeat = event.format === "heats" && round.bouts.length > 1;
  const stage = isHeat ? `Heat ${round.bouts.indexOf(bout) + 1}` : round.title;
  return [games[event.game].title, stage, bout.matches.length > 1 && `game ${number}`]
    .filter(Boolean)
    .join(" · ");
}

function champion({ podium, names }) {
  const nameOf = ({ entrant }) => playerName({ name: names[entrant] });
  const winners = podium.filter(({ rank }) => rank === 1);
  const others = podium.slice(winners.length, winners.length + MOST_RUNNERS_UP);
  return [
    crown(),
    el(
      "div",
      {},
      el("h3", {}, ["No champion", "Champion"][winners.length] ?? "Joint champions"),
      el("div.winners", { "data-joint": winners.length > 1 }, winners.map(nameOf)),
    ),
    el(
      "div.runners-up",
      {},
      others.map((row) => el("div.player", {}, el("small", {}, `${row.rank}.`), nameOf(row))),
    ),
  ];
}
