// The controls on a game's own port (`Guide.page_buttons`). They speak that game's protocol, not the link.

import { byId, el, redraw } from "../dom.js";

const NORMAL_CLOSURE = 1000;

export class PageButtons {
  #notices;

  constructor(notices) {
    this.#notices = notices;
  }

  show({ welcome, shown, me }) {
    const buttons = welcome.games[welcome.home]?.page_buttons ?? [];
    redraw(byId("page-buttons"), buttons.length && !me && buttons, () =>
      buttons.map((button) => this.#form(button, welcome.port_offset)),
    );
    const players = (shown.game === welcome.home && shown.match?.players) || [];
    const bots = players
      .filter(({ kind, present }) => kind === "bot" && present)
      .map(({ name, sent_name }) => ({ name, sent_name }));
    for (const select of byId("page-buttons").querySelectorAll("select")) offer(select, bots);
  }

  #form(button, portOffset) {
    const field =
      button.asks === "seed"
        ? el("input", { required: true, placeholder: "Seed", ariaLabel: "Seed", maxLength: 256 })
        : el("select", { required: true, ariaLabel: "Player" });
    const onsubmit = async (event) => {
      event.preventDefault();
      try {
        if (button.path) await get(fill(button.path, encodeURIComponent(field.value)));
        else await send(button.port + portOffset, fill(button.message, JSON.stringify(field.value)));
        this.#notices.say(`${button.label}: sent`, false);
      } catch (refusal) {
        this.#notices.say(`${button.label}: ${refusal.message}`, true);
      }
    };
    return el("form", { onsubmit }, field, el("button.primary", {}, button.label));
  }
}

// A function, because a replacement string would give the answer's own "$" a meaning.
const fill = (template, answer) => template.replace("$", () => answer);

function offer(select, bots) {
  const chosen = select.value;
  const option = ({ name, sent_name }) => new Option(name, sent_name);
  redraw(select, bots, () => (bots.length ? bots.map(option) : new Option("No bot is playing", "")));
  if (bots.some(({ sent_name }) => sent_name === chosen) && select.value !== chosen) select.value = chosen;
}

async function get(path) {
  const response = await fetch(path, { cache: "no-store" });
  if (response.ok) return;
  const { error, reason = error } = await response.json().catch(() => ({}));
  throw new Error(reason ?? `refused (${response.status} ${response.statusText})`);
}

function send(port, message) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.hostname}:${port}/`);
    socket.onopen = () => {
      socket.send(message);
      socket.close(NORMAL_CLOSURE);
    };
    socket.onclose = ({ code, reason }) =>
      code === NORMAL_CLOSURE ? resolve() : reject(new Error(reason || `port ${port} did not take it`));
  });
}
