// A scene's cards, status and banner, and the feed of events.

import { byId, el, redraw, setText } from "../dom.js";
import { clamp } from "../paint/camera.js";
import { colourOf } from "../paint/palette.js";
import { playerName, portrait } from "./parts.js";

const MOST_WITH_WORDS = 10; // more cards than this have bars for gauges
const FEED_LINES = 4;
const FEED_MS = 5000;
const lowScreen = matchMedia("(max-height: 500px)");
const narrowScreen = matchMedia("(max-width: 600px)");
const isPhone = () => lowScreen.matches || narrowScreen.matches;
const mostCards = () => (isPhone() ? 6 : 18);
// In rem, roughly as hud.css makes them.
const NARROWEST_CARD = 8.2;
const ROOMY_CARD = 16;
const CARD_HEIGHT = 4.6;
const STATUS_HEIGHT = 2;
const SIDE_WIDTHS = [13, 19];
const HALTED = { paused: "Paused", stopped: "Stopped" };

export class Hud {
  #cards = byId("cards");
  #room = { width: 0, height: 0 }; // in rem
  #aspect; // of the stage; undefined once a camera roams it

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
      this.#room = { width: contentRect.width / rem, height: contentRect.height / rem };
      this.#arrange();
    }).observe(byId("stage"));
  }

  open({ bounds }) {
    this.#aspect = bounds.width / bounds.height;
  }

  draw({ scene, countdown }, players, phase, mySeat) {
    if (scene.camera) this.#aspect = undefined;
    this.#drawCards(scene.cards, players, mySeat);
    this.#arrange();
    setText(byId("status"), scene.status);
    drawBanner(byId("banner"), scene.banner, countdown, phase);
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
    const priority = ({ seat, out }) => (seat === mySeat ? 0 : players[seat].kind === "person" ? 1 : 2 + out);
    let cards = all.filter(({ seat }) => players[seat]);
    const own = cards.find(({ seat }) => seat === mySeat);
    if (own && cards.length > 2 && isPhone()) cards = [own]; // a player needs the room for the world
    const unseen = cards.length > mostCards() ? cards.length - mostCards() + 1 : 0;
    if (unseen) cards = cards.sort((one, other) => priority(one) - priority(other)).slice(0, -unseen);
    const nodes = this.#cards.children;
    const count = cards.length + Math.sign(unseen);
    if (nodes.length !== count)
      this.#cards.replaceChildren(...Array.from({ length: count }, () => el("div")));
    if (unseen) redraw(nodes[cards.length], unseen, () => el("div.card.quiet", {}, `+${unseen} more`));
    cards.forEach((card, index) => {
      const [player, mine] = [players[card.seat], card.seat === mySeat];
      // Apart, so that a face is not loaded afresh with each change of score.
      redraw(nodes[index], [player, mine], () =>
        el(
          "div.card",
          { "--seat": player.colour, "data-mine": mine },
          el("div.player", {}, portrait(player), playerName(player), el("b.score")),
          el("div.gauges"),
        ),
      );
      nodes[index].firstChild.dataset.out = card.out;
      setText(nodes[index].querySelector(".score"), card.score);
      redraw(nodes[index].querySelector(".gauges"), card.gauges, (gauges) => gauges.map(gauge));
    });
  }

  /** Beside the field or above it, whichever leaves the field larger; above, in equally full rows. */
  #arrange() {
    const { width, height } = this.#room;
    const count = Math.max(1, this.#cards.children.length);
    const rows = Math.ceil(count / Math.max(1, Math.floor(width / NARROWEST_CARD)));
    const side = clamp((width - height * this.#aspect) / 2, ...SIDE_WIDTHS);
    const fieldHeight = (across, down) => Math.min(across / this.#aspect, down);
    const beside =
      fieldHeight(width - 2 * side, height) > fieldHeight(width, height - rows * CARD_HEIGHT - STATUS_HEIGHT);
    const cramped =
      count > 2 && (beside ? count * CARD_HEIGHT > height || lowScreen.matches : width / count < ROOMY_CARD);
    byId("stage").classList.toggle("beside", beside);
    if (beside) byId("stage").style.setProperty("--side", `${side}rem`);
    this.#cards.classList.toggle("crowded", cramped);
    this.#cards.classList.toggle("brief", count > MOST_WITH_WORDS);
    this.#cards.style.setProperty("--columns", Math.ceil(count / rows));
  }
}

export function drawBanner(node, text, countdown, phase) {
  const counting = countdown > 0 && !HALTED[phase];
  const banner = HALTED[phase] ?? (counting ? String(countdown) : text);
  redraw(node, banner, () => el(counting ? "span.count" : "span", {}, banner));
}

export const gauge = ({ label, text, fill, alarm }) =>
  el(
    alarm ? "div.gauge.alarm" : "div.gauge",
    {},
    el("small", {}, label),
    el("span", {}, text),
    fill !== null && el("div.bar", { "--fill": `${fill * 100}%` }),
  );
