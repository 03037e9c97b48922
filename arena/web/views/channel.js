// Watches the chosen channel, and hands its frames to the painter, the HUD and the speaker.

import { byId } from "../dom.js";
import { Painter } from "../paint/painter.js";
import { Hud } from "./hud.js";

export class Channel {
  #link;
  #speaker;
  #painter = new Painter(byId("canvas"), byId("field"));
  #hud = new Hud();
  #channel;
  #players;
  #frame;
  #phase;
  #mySeat;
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

  show({ shown: { channel, watch, match }, seat }) {
    if (channel !== this.#channel) {
      this.#channel = channel;
      this.#players = this.#frame = this.#phase = undefined;
      this.#hud.clearFeed();
      this.#link.send("Watch", watch);
      if (!channel) byId("stage").dataset.channel = "";
    }
    if (this.#phase === "playing" && match?.phase === "finished") this.#speaker.play("fanfare");
    this.#phase = match?.phase;
    this.#mySeat = seat?.match && seat.player.seat;
    this.#painter.follow(this.#mySeat);
    this.#drawHudSoon();
  }

  #open(opening) {
    this.#players = opening.players;
    this.#painter.open(opening);
    this.#hud.open(opening.stage);
  }

  #advance(frame) {
    if (this.#frame && this.#frame.countdown !== frame.countdown)
      this.#speaker.play(frame.countdown ? "count" : "go");
    this.#frame = frame;
    this.#painter.advance(frame);
    for (const cue of frame.cues) {
      if (cue.sound) this.#speaker.play(cue.sound);
      if (cue.text) this.#hud.report(cue, this.#players);
    }
    this.#drawHudSoon();
  }

  /** At most once for each picture on the screen, however many frames come. */
  #drawHudSoon() {
    if (this.#hudPending) return;
    this.#hudPending = true;
    requestAnimationFrame(() => {
      this.#hudPending = false;
      if (!this.#frame) return;
      this.#hud.draw(this.#frame, this.#players, this.#phase, this.#mySeat);
      byId("stage").dataset.channel = this.#channel;
    });
  }
}
