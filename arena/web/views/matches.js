// The list of matches: beside the picture on a wide screen, and a drawer on a narrow one.

import { isLive } from "../what-to-show.js";
import { byId, el, redraw, setText } from "../dom.js";
import { gameIcon, playerName, playerRow } from "./parts.js";

const NAMES_SHOWN = 3;
const wide = matchMedia("(min-width: 1000px)");

export class Matches {
  #go;
  #rows = new Map(); // kept between overviews, so that a click or the scroll position survives one
  #wanted; // undefined until the button is used
  #automatic;
  #board;
  #list = el("div");
  #empty = el("p.quiet", {}, "No match is running.");

  constructor(go) {
    this.#go = go;
    this.#automatic = this.#link("/", el("b", {}, "Follow the action"));
    this.#board = this.#link("/?board");
    byId("matches").append(this.#automatic, this.#board, this.#list, this.#empty);
    byId("list").onclick = () => this.#open((this.#wanted = byId("matches").hidden));
    this.#open(false);
  }

  show({ welcome, overview, tournament, shown, route, me }) {
    const live = overview.matches.filter(isLive);
    setText(byId("live-count"), String(live.length));
    byId("list").hidden = Boolean(me);
    this.#open(
      !me && (this.#wanted ?? (wide.matches && live.length > 1 && !route.has("player") && !shown.board)),
    );
    this.#empty.hidden = overview.matches.length > 0;
    this.#automatic.setAttribute("aria-current", !["match", "player", "board"].some((key) => route.has(key)));
    this.#board.setAttribute("aria-current", route.has("board"));
    redraw(this.#board, tournament.plan?.name, (name) => [
      playerName({ name }),
      el("small", {}, "The tournament’s board"),
    ]);

    const matches = [...live, ...overview.matches.filter((match) => !isLive(match)).reverse()];
    const rows = new Map(matches.map(({ id }) => [id, this.#rows.get(id) ?? this.#link(`/?match=${id}`)]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.remove();
    this.#rows = rows;
    matches.forEach((match, index) => {
      const row = rows.get(match.id);
      redraw(row, match, () => describe(match, welcome.games[match.game]));
      row.setAttribute("aria-current", match === shown.match);
      if (this.#list.children[index] !== row) this.#list.insertBefore(row, this.#list.children[index]);
    });
  }

  #open(open) {
    byId("matches").hidden = !open;
    byId("list").setAttribute("aria-expanded", open);
  }

  #link(href, ...children) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#wanted = wide.matches || undefined;
      this.#go(href);
    };
    return el("a.match", { href, onclick }, children);
  }
}

function describe(match, guide) {
  const players = match.podium.length ? match.podium.map(({ seat }) => match.players[seat]) : match.players;
  const more = players.length - NAMES_SHOWN;
  return [
    el(
      "div.heading",
      {},
      gameIcon(match.game),
      el("b", {}, guide.title),
      el("small", {}, match.level),
      el("span.phase", { "data-phase": match.phase }, match.state),
    ),
    ...players.slice(0, NAMES_SHOWN).map((player) => playerRow(player)),
    more > 0 && el("small", {}, `and ${more} more`),
  ];
}
