// A scene's cards, status and banner, and the feed of events.

import { byId, el, redraw, setText } from "../dom.js";
import { colourOf } from "../paint/palette.js";
import { badge, playerName } from "./parts.js";

const FEED_LINES = 4;
const FEED_MS = 5000;
const NARROWEST_CARD_REM = 7.5;
const ROOMY_CARD_REM = 13;
const HALTED = { paused: "Paused", stopped: "Stopped" };

export class Hud {
  #cards = byId("cards");
  #widthRem = 0;

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.#widthRem = contentRect.width / parseFloat(getComputedStyle(document.documentElement).fontSize);
      this.#arrange();
    }).observe(byId("stage"));
  }

  draw({ scene, countdown }, players, phase, mySeat) {
    this.#drawCards(scene.cards, players, mySeat);
    setText(byId("status"), scene.status);
    const counting = countdown > 0 && !HALTED[phase];
    const banner = HALTED[phase] ?? (counting ? String(countdown) : scene.banner);
    redraw(byId("banner"), banner, () => el(counting ? "span.count" : "span", {}, banner));
  }

  report({ text, paint }, players) {
    const feed = byId("feed");
    const line = feed.appendChild(el("p", { "--seat": colourOf(paint, players) }, text));
    if (feed.children.length > FEED_LINES) feed.firstChild.remove();
    setTimeout(() => line.remove(), FEED_MS);
  }

  clearFeed() {
    byId("feed").replaceChildren();
  }

  #drawCards(all, players, mySeat) {
    const cards = all.filter(({ seat }) => players[seat]);
    const nodes = this.#cards.children;
    if (nodes.length !== cards.length) {
      this.#cards.replaceChildren(...cards.map(() => el("div.card")));
      this.#arrange();
    }
    cards.forEach((card, index) => {
      const player = players[card.seat];
      nodes[index].classList.toggle("mine", card.seat === mySeat);
      redraw(nodes[index], [card, player], () => {
        nodes[index].style.setProperty("--seat", player.colour);
        nodes[index].classList.toggle("out", card.out);
        return [
          el("div.player", {}, badge(player), playerName(player), el("b.score", {}, card.score)),
          el("div.gauges", {}, card.gauges.map(gauge)),
        ];
      });
    });
  }

  /** As few rows as will do, and equally full. */
  #arrange() {
    const count = Math.max(1, this.#cards.children.length);
    const rows = Math.ceil(count / Math.max(1, Math.floor(this.#widthRem / NARROWEST_CARD_REM)));
    const columns = Math.ceil(count / rows);
    this.#cards.style.setProperty("--columns", columns);
    this.#cards.dataset.crowded = count > 2 && this.#widthRem / count < ROOMY_CARD_REM;
  }
}

const gauge = ({ label, text, fill, alarm }) =>
  el(
    alarm ? "div.gauge.alarm" : "div.gauge",
    {},
    el("small", {}, label),
    el("span", {}, text),
    fill !== null && el("div.bar", { "--fill": `${fill * 100}%` }),
  );
