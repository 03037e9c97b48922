// Everyone in the party, best first.

import { byId, el, redraw } from "../../dom.js";
import { playerRow, youMark } from "../parts.js";

const MOST_IN_ONE_COLUMN = 9;

export function drawScoreboard({ members }, member) {
  const board = byId("scoreboard");
  const columns = members.length > MOST_IN_ONE_COLUMN ? 2 : 1;
  board.style.setProperty("--rows", Math.ceil(members.length / columns));
  board.dataset.columns = columns;
  redraw(board, members.length && [members, member?.entrant], () =>
    members.map((each) => row(each, each === member)),
  );
}

const row = ({ player, rank, points, gained }, isMine) =>
  el(
    "li",
    { "--seat": player.colour, "data-rank": rank, "data-mine": isMine, "data-present": player.present },
    rank > 0 && el("span.rank", {}, String(rank)),
    playerRow(player, isMine && youMark()),
    player.note && el("small", {}, player.note),
    gained > 0 && el("b.gained", {}, `+${gained}`),
    rank > 0 && el("b.points", {}, String(points)),
  );
