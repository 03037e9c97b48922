// The page's end of arena/link.

import { thisBrowser, thisTab } from "./memory.js";

const PATH = "/arena/link";
const VERSION = 2;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const SILENCE_MS = 5000;

/** It makes this browser's person the same contestant as before. Plain http has no `crypto.randomUUID`. */
function deviceSecret() {
  const hex = (byte) => byte.toString(16).padStart(2, "0");
  const secret =
    thisBrowser.get("device") || Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join("");
  thisBrowser.set("device", secret);
  return secret;
}

/** Stays connected until the host sends it away. Besides the host's messages, `on` hears "Connected" and "Lost". */
export class Link {
  #socket;
  #listeners = new Map();
  #retryMs = FIRST_RETRY_MS;
  #timer;
  #ticket = thisTab.get("ticket");
  #device = deviceSecret();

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
    this.send("Hello", { version: VERSION, device: this.#device, code });
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}${PATH}`);
    this.#socket.onopen = () => {
      this.#announce({ type: "Connected" });
      this.#greet();
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#retry();
    this.#after(SILENCE_MS, () => this.#retry());
  }

  /** The host answers every Hello, so this also finds a connection that died without a word, as Wi-Fi's do. */
  #greet() {
    this.send("Hello", { version: VERSION, device: this.#device, ticket: this.#ticket });
    this.#after(SILENCE_MS, () => this.#retry());
  }

  #receive(message) {
    this.#after(SILENCE_MS, () => this.#greet());
    if (message.type === "Goodbye" && !message.ending) this.#hangUp();
    if (message.type === "Welcome") {
      this.#retryMs = FIRST_RETRY_MS;
      this.#ticket = message.ticket;
      thisTab.set("ticket", message.ticket);
      if (message.role === "guest") thisBrowser.set("ticket", message.ticket);
    }
    this.#announce(message);
  }

  #retry() {
    this.#hangUp();
    this.#announce({ type: "Lost" });
    this.#after(this.#retryMs, () => this.#connect());
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #announce(message) {
    for (const listener of this.#listeners.get(message.type) ?? []) listener(message);
  }
}
