// Taking a seat and leaving it: the join code, a name, a game.

import { byId, el, redraw, setText } from "../dom.js";
import { SLOT } from "../input/controls.js";
import { thisBrowser } from "../memory.js";
import { gameIcon } from "./parts.js";

export class Join {
  #dialog = byId("join");
  #offered; // the address had a code, and the dialog has yet to open for it
  #errand; // what the code is wanted for, if not for a seat
  #admitted = false;
  #choices = new Map();

  constructor(link, code) {
    this.#offered = Boolean(code);
    byId("code").value = code;
    byId("name").value = thisBrowser.get("name");
    byId("play").onclick = () => {
      this.#errand = undefined;
      this.#open();
    };
    byId("leave").onclick = () => link.send("Stand", { slot: SLOT });
    byId("join-close").onclick = () => this.#dialog.close();
    this.#onSubmit("code-form", () => link.offerCode(byId("code").value.trim()));
    this.#onSubmit("seat-form", ({ submitter }) => {
      const name = byId("name").value.trim();
      thisBrowser.set("name", name);
      link.send("Sit", { game: submitter.value, slot: SLOT, name });
    });
    // Enter would otherwise choose the first game.
    byId("name").onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      byId("games").querySelector("button:enabled")?.focus();
    };
    link.on("Notice", ({ text }) => this.#dialog.open && setText(byId("join-problem"), text));
  }

  /** Does something that takes the join code, asking for it if need be. */
  asGuest(errand) {
    if (this.#admitted) return errand();
    this.#errand = errand;
    this.#open();
  }

  show({ welcome, overview, tournament, seat }) {
    const admitted = (this.#admitted = welcome.role !== "watcher");
    // In a tournament, whoever scans the code has come to answer to their name.
    if (this.#offered && tournament.next) this.#errand = () => {};
    const justAdmitted = admitted && byId("seat-form").hidden;
    byId("play").hidden = Boolean(seat);
    byId("leave").hidden = !seat;
    byId("code-form").hidden = admitted;
    byId("seat-form").hidden = !admitted;
    for (const lobby of overview.lobbies) this.#showChoice(lobby, welcome.games[lobby.game]);
    if (seat) this.#dialog.close();
    else if (this.#offered || (justAdmitted && this.#dialog.open)) this.#open();
    if (this.#offered && !admitted) byId("code-form").requestSubmit();
    this.#offered = false;
    if (admitted && this.#errand) {
      this.#dialog.close();
      this.#errand();
      this.#errand = undefined;
    }
  }

  #open() {
    setText(byId("join-problem"), "");
    if (!this.#dialog.open) this.#dialog.showModal();
    const field = byId(byId("code-form").hidden ? "name" : "code");
    if (!field.value) field.focus();
  }

  #onSubmit(form, action) {
    byId(form).onsubmit = (event) => {
      event.preventDefault();
      setText(byId("join-problem"), "");
      action(event);
    };
  }

  #showChoice({ game, locked, waiting }, guide) {
    if (!this.#choices.has(game)) {
      this.#choices.set(
        game,
        byId("games").appendChild(el("button.game", { value: game, "--accent": guide.accent })),
      );
    }
    const choice = this.#choices.get(game);
    choice.disabled = locked;
    const note = locked ? "Locked" : waiting;
    redraw(choice, { note }, () => [
      gameIcon(game),
      el("div", {}, el("b", {}, guide.title), el("small", {}, guide.tagline)),
      el("span.note", {}, note),
    ]);
  }
}
