// A tournament's page: the announcement, and under it the bracket, heats, table or cup.

import { byId, el, redraw, setText } from "../../dom.js";
import { upNext } from "../../tournament.js";
import { gameIcon } from "../parts.js";
import { bracket, heats } from "./rounds.js";
import { Announcement } from "./announcement.js";
import { cup, roundRobin } from "./tables.js";

const CUP = "cup";
const FORMATS = {
  "round-robin": { title: "Round robin", draw: roundRobin },
  knockout: { title: "Knockout", draw: bracket },
  heats: { title: "Heats and a final", draw: heats },
  pentathlon: { title: "Pentathlon" },
};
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
    const { plan, board } = page.tournament;
    const context = {
      names: plan.entrants.map(({ name }) => name),
      barred: new Set(board.standings.filter((row) => row.disqualified).map((row) => row.entrant)),
      next: upNext(page.tournament),
    };
    setText(byId("tournament-name"), plan.name);
    setText(byId("tournament-format"), `${FORMATS[plan.format].title} · ${plan.entrants.length} entrants`);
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
    const view = [tab, wide.matches, context.next?.match.key].join();
    redraw(byId("board"), [view, context.names, board], () =>
      tab === CUP ? cup(board, context, games) : FORMATS[event.format].draw(event, context, wide.matches),
    );
    if (view === this.#scrolledTo) return;
    this.#scrolledTo = view;
    const focus = byId("board").querySelector(".bracket [data-next=true], .heats [data-next=true]");
    if (focus) focus.scrollIntoView({ block: "center", inline: "center" });
    else if (board.over)
      byId("board").querySelector("[data-side=final] .bout")?.scrollIntoView({ block: "center" });
  }
}

const firstPlayed = ({ rounds }) => rounds[0].bouts.find(({ matches }) => matches.length);
