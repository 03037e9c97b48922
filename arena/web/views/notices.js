// The state of the connection, and passing messages.

import { byId, setText } from "../dom.js";

const NOTICE_MS = 6000;

export class Notices {
  #timer;
  #missing;

  constructor(link) {
    const connection = byId("connection");
    let farewell = "";
    byId("reconnect").onclick = () => location.reload();
    link.on("Welcome", () => setText(connection, (farewell = "")));
    link.on("Lost", () => setText(connection, farewell || "The host is not answering. Reconnecting…"));
    link.on("Goodbye", ({ reason, ending }) => {
      farewell = `${reason} ${ending ? "Waiting for it to start again…" : ""}`.trim();
      byId("reconnect").hidden = ending;
      setText(connection, farewell);
    });
    // While the dialog is open it covers this, and shows refusals itself.
    link.on("Notice", ({ text, problem }) => byId("join").open || this.say(text, problem));
  }

  show({ shown: { missing } }) {
    if (missing && missing !== this.#missing) this.say(missing, false);
    this.#missing = missing;
  }

  say(text, problem, ms = NOTICE_MS) {
    const notice = byId("notice");
    notice.textContent = text;
    notice.classList.toggle("problem", problem);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.clear(), ms);
  }

  clear() {
    byId("notice").replaceChildren();
  }
}
