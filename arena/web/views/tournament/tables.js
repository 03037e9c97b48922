// The standings of a round robin, and of the pentathlon's cup.

import { el } from "../../dom.js";
import { crown, gameIcon } from "../parts.js";
import { boutCard, entrantName } from "./pieces.js";

export function roundRobin(event, context) {
  const round = context.next?.round ?? event.rounds.at(-1);
  const record = (row) => [el("td.record", {}, row.record)];
  return el(
    "div.league",
    {},
    table(event, context, [el("th.record", {}, "Games")], record),
    el(
      "div.round",
      {},
      el("h3", {}, `${round.title} of ${event.rounds.length}`),
      el(
        "div.bouts",
        {},
        round.bouts.map((bout) => boutCard(bout, context)),
      ),
    ),
  );
}

export function cup(board, context, games) {
  const headings = board.events.map(({ game }) =>
    el("th.place", { title: games[game].title, ariaLabel: games[game].title }, gameIcon(game)),
  );
  const places = (row) =>
    row.places.map((place) => el("td.place", { "data-rank": parseInt(place) }, place || "·"));
  return el(
    "div.cup",
    {},
    table(board, context, headings, places),
    el("p.quiet", {}, "A point for each team beaten in each game. Ties go to the best placings."),
  );
}

function table({ standings, over }, context, headings, cells) {
  const line = (row) =>
    el(
      "tr",
      { "data-next": Boolean(context.next?.bout.entrants.includes(row.entrant)) },
      el("td.rank", {}, over && row.rank === 1 ? crown() : String(row.rank)),
      el("td", {}, entrantName(row.entrant, context)),
      cells(row),
      el("td.points", {}, row.points_text),
    );
  const head = el("tr", {}, el("th.rank"), el("th", {}, "Entrant"), headings, el("th.points", {}, "Points"));
  return el(
    "table.standings",
    { "--rows": standings.length },
    el("thead", {}, head),
    el("tbody", {}, standings.map(line)),
  );
}
