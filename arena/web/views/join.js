// The dialog for joining in: the join code, a name, and a game unless there is a party. It also renames.

import { byId, el, redraw, setText } from "../dom.js";
import { SLOT } from "../input/controls.js";
import { thisBrowser } from "../memory.js";
import { gameIcon } from "./parts.js";

const TITLES = { seat: "Take a seat", party: "Join the party", rename: "Change your name" };

export class Join {
  #link;
  #dialog = byId("join");
  #name = byId("name");
  #page;
  #offered; // the address had a code, and the dialog has yet to open for it
  #errand; // what the code is wanted for, if not for a seat
  #renaming; // while that is what the dialog is for: the name that is to go
  #knownAs;
  #choices = new Map();

  constructor(link, code) {
    this.#link = link;
    this.#offered = Boolean(code);
    byId("code").value = code;
    this.#name.value = thisBrowser.get("name");
    byId("play").onclick = () => {
      this.#errand = undefined;
      if (link.takeSeat()) this.#offered = true;
      else this.#open();
    };
    addEventListener("click", ({ target }) => target.closest(".rename") && this.#open(this.#knownAs));
    byId("join-close").onclick = () => this.#dialog.close();
    this.#onSubmit("code-form", () => link.offerCode(byId("code").value.trim()));
    this.#onSubmit("seat-form", ({ submitter }) => this.#sendName(submitter.value));
    // Enter would otherwise choose no game.
    this.#name.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing || byId("games").hidden) return;
      event.preventDefault();
      byId("games").querySelector("button:enabled")?.focus();
    };
    link.on("Notice", ({ text }) => this.#dialog.open && this.#refuse(text));
  }

  /** Does something that takes the join code, asking for it if need be. */
  asGuest(errand) {
    if (isAdmitted(this.#page)) return errand();
    this.#errand = errand;
    this.#open();
  }

  show(page) {
    const { welcome, overview, tournament, party, seat, member, me } = (this.#page = page);
    const admitted = isAdmitted(page);
    // Someone who waits in a lobby can still go over to the party.
    const isPlaced = Boolean(party.stage === "closed" ? me : member || (seat && !seat.lobby));
    // In a tournament, whoever scans the code has come to answer to their name.
    if (this.#offered && tournament.next && party.stage === "closed") this.#errand = () => {};
    const justAdmitted = admitted && byId("seat-form").hidden;
    byId("play").hidden = isPlaced;
    setText(byId("play"), me ? "Join the party" : "Play");
    byId("code-form").hidden = admitted;
    byId("seat-form").hidden = !admitted;
    for (const lobby of overview.lobbies) this.#showChoice(lobby, welcome.games[lobby.game]);
    this.#follow(me);
    if (this.#renaming ? !me || this.#renaming !== this.#knownAs || seat?.match : isPlaced) this.#close();
    else if (this.#offered || (justAdmitted && this.#dialog.open)) this.#open();
    if (this.#offered && !admitted && byId("code").value) byId("code-form").requestSubmit();
    this.#offered = false;
    this.#label();
    if (admitted && this.#errand) {
      this.#close();
      this.#errand();
      this.#errand = undefined;
    }
  }

  /** The field has the name that the host uses, without the number that tells two of one name apart. */
  #follow(me) {
    const name = me && (me.name.replace(/-\d+$/, "") === me.sent_name ? me.sent_name : me.name);
    if (name && name !== this.#knownAs) thisBrowser.set("name", (this.#name.value = name));
    this.#knownAs = name;
  }

  #sendName(chosenGame) {
    const { party, seat, member } = this.#page;
    const name = this.#name.value;
    if (this.#renaming === name.trim()) return this.#close();
    if (this.#renaming ? member : party.stage !== "closed")
      this.#link.send("JoinParty", { slot: SLOT, name });
    else this.#link.send("Sit", { game: chosenGame || seat.lobby.game, slot: SLOT, name });
  }

  #open(renaming) {
    this.#renaming = renaming;
    this.#refuse("");
    this.#label();
    if (!this.#dialog.open) this.#dialog.showModal();
    const field = byId("code-form").hidden ? this.#name : byId("code");
    if (renaming) field.value = renaming;
    if (renaming || !field.value) field.focus();
  }

  #close() {
    this.#renaming = undefined;
    this.#dialog.close();
  }

  #label() {
    const purpose = this.#renaming ? "rename" : this.#page.party.stage === "closed" ? "seat" : "party";
    setText(byId("seat-title"), TITLES[purpose]);
    setText(byId("name-done"), purpose === "rename" ? "Rename" : "Join");
    byId("name-done").hidden = purpose === "seat";
    byId("games").hidden = purpose !== "seat";
  }

  #refuse(text) {
    for (const form of this.#dialog.querySelectorAll("form"))
      setText(form.querySelector(".refusal"), form.hidden ? "" : text);
    if (text) this.#dialog.scrollTo(0, 0);
  }

  #onSubmit(form, action) {
    byId(form).onsubmit = (event) => {
      event.preventDefault();
      this.#refuse("");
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

const isAdmitted = ({ welcome, me }) => welcome.role !== "watcher" || Boolean(me);
