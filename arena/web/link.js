// The page's end of arena/link.py.

import { thisBrowser, thisTab } from "./memory.js";

const PATH = "/arena/link";
const VERSION = 1;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/** Stays connected until the host says goodbye. Besides the host's messages, `on` hears of "Lost". */
export class Link {
  #socket;
  #listeners = new Map();
  #retryMs = FIRST_RETRY_MS;
  #dismissed = false;
  #ticket = thisTab.get("ticket");

  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** Scanning the QR code again opens a new tab, which takes over the seat of the one before. */
  open(code) {
    if (code) this.#ticket ||= thisBrowser.get("ticket");
    this.#connect();
  }

  send(type, fields) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ type, ...fields }));
  }

  offerCode(code) {
    this.send("Hello", { version: VERSION, code });
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}${PATH}`);
    this.#socket.onopen = () => this.send("Hello", { version: VERSION, ticket: this.#ticket });
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#retry();
  }

  #receive(message) {
    if (message.type === "Goodbye") this.#dismissed = true;
    if (message.type === "Welcome") {
      this.#retryMs = FIRST_RETRY_MS;
      this.#ticket = message.ticket;
      thisTab.set("ticket", message.ticket);
      if (message.role === "guest") thisBrowser.set("ticket", message.ticket);
    }
    for (const listener of this.#listeners.get(message.type) ?? []) listener(message);
  }

  #retry() {
    if (this.#dismissed) return;
    this.#receive({ type: "Lost" });
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }
}
