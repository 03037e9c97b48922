// The games to vote for, each with the faces of those who have.

import { byId, el, redraw } from "../../dom.js";
import { SLOT } from "../../input/controls.js";
import { gameIcon, portrait } from "../parts.js";

export class Choices {
  #link;

  constructor(link) {
    this.#link = link;
  }

  show({ party: { stage, choices, members }, member, welcome }) {
    const canVote = Boolean(member) && choices.length > 1;
    // The buttons outlast others' votes, so that none is taken from under a finger.
    redraw(byId("choices"), stage === "voting" && [choices, canVote], () =>
      choices.map((choice) => this.#choice(choice, welcome.games[choice.game], canVote)),
    );
    for (const node of byId("choices").children) {
      const { game } = node.dataset;
      if (canVote) node.setAttribute("aria-pressed", member.vote === game);
      const voters = members.filter(({ vote }) => vote === game).map(({ player }) => player);
      redraw(node.querySelector(".voters"), voters, () => voters.map(portrait));
    }
  }

  #choice({ game, title, goal }, guide, canVote) {
    const onclick = canVote ? () => this.#link.send("Vote", { slot: SLOT, game }) : null;
    return el(
      canVote ? "button.choice" : "div.choice",
      { "data-game": game, "--accent": guide.accent, onclick },
      gameIcon(game),
      el("span.about", {}, el("b", {}, guide.title, " ", el("small", {}, title)), el("span", {}, goal)),
      el("span.voters"),
    );
  }
}
