// The Ready button, which is also Enter: in a warm-up, in a lobby with no organiser, and before a drawn round.

import { byId, setText } from "../dom.js";
import { SLOT } from "../input/controls.js";

const PODIUM_FIRST_MS = 2000; // a thumb that is still playing must not skip the podium
const NAMES_SHOWN = 2;

export class Ready {
  #button = byId("ready");
  #offer;

  constructor(link) {
    const press = () => this.#offer && link.send(...this.#offer.message);
    this.#button.onclick = press;
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !this.#offer || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat) press();
    });
  }

  show(page) {
    const offer = (this.#offer = page.seat?.match
      ? inWarmUp(page)
      : page.member
        ? inParty(page)
        : inLobby(page));
    this.#button.hidden = !offer;
    if (!offer) return;
    this.#button.setAttribute("aria-pressed", offer.isReady);
    setText(this.#button.querySelector("b"), offer.isReady ? "You’re ready" : "Ready");
    setText(this.#button.querySelector("small"), offer.isReady ? waitingFor(offer.awaited) : offer.hint);
  }
}

const isHere = ({ kind, present }) => kind === "person" && present;

const among = (players, me, hint) => ({
  isReady: me.ready,
  awaited: players.filter((player) => isHere(player) && player.seat !== null && !player.ready),
  hint,
  message: ["SetReady", { slot: SLOT, ready: !me.ready }],
});

const inWarmUp = ({ seat: { match }, me }) => match.phase === "warm-up" && among(match.players, me, "");

function inLobby({ seat, me, shown, result }) {
  if (!seat?.lobby?.starts_on_ready || shown.board) return undefined;
  if (shown.match && Date.now() - result.seenAt < PODIUM_FIRST_MS) return undefined;
  return among(seat.lobby.players, me, shown.match ? "for another match" : "");
}

function inParty({ party: { stage, choices, members }, member }) {
  if (stage !== "voting" || choices.length !== 1) return undefined;
  return {
    isReady: Boolean(member.vote),
    awaited: members.filter(({ player, vote }) => isHere(player) && !vote).map(({ player }) => player),
    hint: "",
    message: ["Vote", { slot: SLOT, game: choices[0].game }],
  };
}

function waitingFor(players) {
  if (players.length > NAMES_SHOWN) return `Waiting for ${players.length} others`;
  return players.length ? `Waiting for ${players.map(({ name }) => name).join(" and ")}` : "";
}
