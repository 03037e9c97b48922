// Watches the chosen channel, and hands its frames to the painter, the HUD and the speaker; or on a controller,
// to its own status alone.

import { byId } from "../dom.js";
import { Painter } from "../paint/painter.js";
import { Hud } from "./hud.js";
import { drawOwnStatus } from "./own-status.js";

export class Channel {
  #link;
  #speaker;
  #painter = new Painter(byId("canvas"), byId("field"));
  #hud = new Hud();
  #channel;
  #detail;
  #me; // while this screen's person plays in it
  #players;
  #frame;
  #phase;
  #hudPending = false;

  constructor(link, speaker) {
    this.#link = link;
    this.#speaker = speaker;
    link.on("Connected", () => {
      this.#channel = undefined; // a new connection watches nothing yet
      this.#painter.art.retry();
    });
    link.on("Opening", (opening) => opening.channel === this.#channel && this.#open(opening));
    link.on("Frame", (frame) => frame.channel === this.#channel && this.#players && this.#advance(frame));
  }

  show({ shown: { channel, watch, match }, seat, detail, isController }) {
    if (channel !== this.#channel || detail !== this.#detail) {
      this.#channel = channel;
      this.#detail = detail;
      this.#players = this.#frame = this.#phase = undefined;
      this.#hud.clearFeed();
      this.#link.send("Watch", { ...watch, detail });
      if (!channel) byId("stage").dataset.channel = "";
    }
    if (this.#phase === "playing" && match?.phase === "finished") this.#speaker.play("fanfare");
    this.#phase = match?.phase;
    this.#me = seat?.match && seat.player;
    this.#painter.follow(this.#me?.seat);
    byId("me").hidden = !(isController && this.#me);
    this.#drawHudSoon();
  }

  #open(opening) {
    this.#players = opening.players;
    this.#painter.open(opening);
    this.#hud.open(opening.stage);
  }

  #advance(frame) {
    if (this.#detail !== "status") this.#play(frame);
    this.#frame = frame;
    this.#drawHudSoon();
  }

  #play(frame) {
    if (this.#frame && this.#frame.countdown !== frame.countdown)
      this.#speaker.play(frame.countdown ? "count" : "go");
    this.#painter.advance(frame);
    for (const cue of frame.cues) {
      if (cue.sound) this.#speaker.play(cue.sound);
      if (cue.text) this.#hud.report(cue, this.#players);
    }
  }

  /** At most once for each picture on the screen, however many frames come. */
  #drawHudSoon() {
    if (this.#hudPending) return;
    this.#hudPending = true;
    requestAnimationFrame(() => {
      this.#hudPending = false;
      if (!this.#frame) return;
      if (this.#detail !== "status") this.#hud.draw(this.#frame, this.#players, this.#phase, this.#me?.seat);
      else if (this.#me) drawOwnStatus(this.#frame, this.#me, this.#phase);
      byId("stage").dataset.channel = this.#channel;
    });
  }
}
