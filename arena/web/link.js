// The page's end of arena/link.

import { thisBrowser, thisTab } from "./memory.js";

const PATH = "/arena/link";
const VERSION = 2;
const FIRST_RETRY_MS = 250;
const RETRY_MS = 1000;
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
  #timer;
  #ticket = thisTab.get("ticket");
  #device = deviceSecret();

  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** With `takeSeat`, it takes over the seat of any other tab of this browser, open or closed. */
  open(takeSeat) {
    if (takeSeat) this.#ticket = thisBrowser.get("seat") || this.#ticket;
    this.#connect();
  }

  /** Whether another tab had a seat, which this one is now taking over. */
  takeSeat() {
    if ([this.#ticket, ""].includes(thisBrowser.get("seat"))) return false;
    this.#hangUp();
    this.open(true);
    return true;
  }

  /** Lets this browser's other tabs find the seat. */
  noteSeat(isSeated) {
    const isNoted = thisBrowser.get("seat") === this.#ticket;
    if (isSeated !== isNoted) thisBrowser.set("seat", isSeated ? this.#ticket : "");
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  send(type, fields) {
    if (this.isOpen) this.#socket.send(JSON.stringify({ type, ...fields }));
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
      if (message.ticket !== this.#ticket) this.noteSeat(false); // the host no longer knows that ticket
      this.#ticket = message.ticket;
      thisTab.set("ticket", message.ticket);
    }
    this.#announce(message);
  }

  #retry() {
    this.#hangUp();
    this.#announce({ type: "Lost" });
    this.#after(FIRST_RETRY_MS, () => this.#awaitHost());
  }

  /** Browsers put off each WebSocket for longer as more of them fail, and do not do that to requests. */
  #awaitHost() {
    const socket = this.#socket;
    const unlessConnecting = (action) => () => socket === this.#socket && action();
    fetch("/", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) }).then(
      unlessConnecting(() => this.#connect()),
      unlessConnecting(() => this.#after(RETRY_MS, () => this.#awaitHost())),
    );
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
