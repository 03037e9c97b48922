// A tournament's page: the announcement, and under it the bracket, heats, table or cup.

import { byId, el, redraw, setText } from "../../dom.js";
import { gameIcon } from "../parts.js";
import { bracket, heats } from "./rounds.js";
import { Announcement } from "./announcement.js";
import { cup, roundRobin } from "./tables.js";

const CUP = "cup";
const DRAWINGS = { "round-robin": roundRobin, knockout: bracket, heats };
const wide = matchMedia("(min-width: 1000px)");

export class Tournament {
  #announcement;
  #page;
  #chosen; // the pentathlon's tab, once the viewer has picked one
  #scrolledTo;

  constructor(ready, go) {
    this.#announcement = new Announcement(ready, go);
  }

  show(page) {
    this.#page = page;
    byId("tournament").hidden = !page.shown.board;
    if (!page.shown.board) {
      this.#chosen = this.#scrolledTo = undefined;
      return;
    }
    const { plan, board, subtitle, next } = page.tournament;
    const context = {
      names: plan.entrants.map(({ name }) => name),
      barred: new Set(board.standings.filter((row) => row.disqualified).map((row) => row.entrant)),
      next: next && locate(next, board),
    };
    setText(byId("tournament-name"), plan.name);
    setText(byId("tournament-format"), subtitle);
    this.#announcement.show(page, context);
    const tab = plan.format === "pentathlon" ? this.#tab(board, context.next) : undefined;
    this.#showTabs(tab, board, page.welcome.games);
    this.#showBoard(tab, board, context, page.welcome.games);
  }

  /** Left alone, it shows the event in hand, and the cup whenever that has just changed. */
  #tab(board, next) {
    if (this.#chosen === CUP || board.events.some(({ game }) => game === this.#chosen)) return this.#chosen;
    const fresh = next && next.event !== board.events[0] && next.bout === firstPlayed(next.event);
    return next && !fresh ? next.event.game : CUP;
  }

  #showTabs(tab, { events }, games) {
    const button = (name, ...label) => {
      const onclick = () => {
        this.#chosen = name;
        this.show(this.#page);
      };
      return el("button", { onclick, ariaPressed: name === tab, ariaLabel: games[name]?.title }, label);
    };
    const names = events.map(({ game }) => game);
    redraw(byId("events"), tab && { tab, names }, () => [
      button(CUP, "Cup"),
      ...names.map((game) => button(game, gameIcon(game), el("span", {}, games[game].title))),
    ]);
  }

  #showBoard(tab, board, context, games) {
    const event = board.events.find(({ game }) => game === tab) ?? board.events[0];
    const view = [tab, wide.matches, context.next?.key].join();
    redraw(byId("board"), [view, context.names, board], () =>
      tab === CUP ? cup(board, context, games) : DRAWINGS[event.format](event, context, wide.matches),
    );
    if (view === this.#scrolledTo) return;
    this.#scrolledTo = view;
    const focus = byId("board").querySelector(".bracket [data-next=true], .heats [data-next=true]");
    if (focus) focus.scrollIntoView({ block: "center", inline: "center" });
    else if (board.over)
      byId("board").querySelector("[data-side=final] .bout")?.scrollIntoView({ block: "center" });
  }
}

function locate({ match, round, bout }, { events }) {
  const event = events.find(({ game }) => game === match.game);
  return { key: match.key, event, round: event.rounds[round], bout: event.rounds[round].bouts[bout] };
}

const firstPlayed = ({ rounds }) => rounds[0].bouts.find(({ matches }) => matches.length);
