// The top bar: what is on, sound and fullscreen.

import { byId, el, redraw } from "../dom.js";
import { gameIcon } from "./parts.js";

const PARTY = { title: "Party", accent: "var(--gold)" };

export class Bar {
  constructor(speaker) {
    byId("sound").onclick = () => {
      speaker.toggle();
      byId("sound").setAttribute("aria-pressed", speaker.on);
    };
    byId("fullscreen").hidden = !document.fullscreenEnabled;
    byId("fullscreen").onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  }

  show({ shown: { game, match, lobby, board, party }, guide = PARTY, tournament }) {
    const detail = board
      ? "Tournament"
      : match
        ? describe(match, tournament)
        : lobby
          ? "Lobby"
          : !party && "Demo";
    redraw(byId("title"), { game, detail }, () => {
      document.title = `${guide.title} · Arena`;
      document.body.style.setProperty("--accent", guide.accent);
      return [game && gameIcon(game), el("span", {}, guide.title), el("small", {}, detail)];
    });
  }
}

function describe({ id, level }, { match, plan, next }) {
  return id === match && next ? `${plan.name} · ${next.occasion}` : level;
}
