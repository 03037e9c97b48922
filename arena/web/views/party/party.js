// The party between matches: the same page for a projector and for a member, who also gets their own part.

import { byId, el, redraw, setText } from "../../dom.js";
import { crown, playerName, pointsText, portrait, renameButton, webAddress } from "../parts.js";
import { resultLine } from "../podium.js";
import { Choices } from "./choices.js";
import { drawScoreboard } from "./scoreboard.js";

const CHAMPIONS_SHOWN = 4;
const TITLES = { gathering: "The party is open", champion: "The cup is over" };

export class Party {
  #choices;

  constructor(link) {
    this.#choices = new Choices(link);
  }

  show(page) {
    const { party, member, seat, shown, result, overview } = page;
    const isWatching = member && !seat?.match && shown.match && party.stage === "playing";
    redraw(byId("turn"), isWatching && turnOf(member, party).filter(Boolean).join(" · "), (text) => text);
    byId("party").hidden = !shown.party;
    if (!shown.party) return;
    byId("party").dataset.stage = party.stage;
    setText(byId("party-title"), TITLES[party.stage] ?? party.title);
    setText(byId("party-tally"), party.tally);
    setText(
      byId("party-clock"),
      party.paused ? "Paused" : party.seconds_left === null ? "" : `${party.seconds_left} s`,
    );
    const last = member && party.stage !== "gathering" && result?.match.in_party && result.match;
    redraw(byId("member"), member && [member, last?.id], () => [
      ownCard(member),
      last && resultLine(last, member.player),
    ]);
    const call = callOf(party, member);
    const champions = party.stage === "champion" && party.members.filter(({ rank }) => rank === 1);
    const network = !member && party.stage === "gathering" && overview.network;
    redraw(byId("party-call"), [call, champions, network], () => [
      champions && crown(),
      champions &&
        el(
          "div.champions",
          {},
          champions.slice(0, CHAMPIONS_SHOWN).map(({ player }) => portrait(player)),
        ),
      el("h3", {}, call[0]),
      call[1] && el("p.quiet", {}, call[1]),
      network && webAddress(network),
    ]);
    this.#choices.show(page);
    drawScoreboard(party, member);
  }
}

const ownCard = ({ player, rank, place, points, gained }) =>
  el(
    "div.own-card",
    { "--seat": player.colour },
    portrait(player),
    el(
      "div",
      {},
      playerName(player),
      rank > 0 &&
        el("p", {}, `${place} · ${pointsText(points)} `, gained > 0 && el("b.gained", {}, `+${gained}`)),
    ),
    renameButton(),
  );

const turnOf = ({ turn }, { up_next }) => [turn, up_next];

/** A heading, and a line under it. */
function callOf(party, member) {
  switch (party.stage) {
    case "gathering": {
      const waiting = party.unfinished ? "The cup goes on soon." : "The organiser starts the cup.";
      return [member ? "You’re in!" : "Everyone plays", waiting];
    }
    case "voting":
      return [party.choices.length > 1 ? "Vote for the next game" : "The next game"];
    case "champion":
      return [party.headline, member?.rank === 1 && "That’s you!"];
    default: {
      const [own, upNext] = member ? turnOf(member, party) : ["", party.up_next];
      return [own || "Watch the big screen", upNext];
    }
  }
}
