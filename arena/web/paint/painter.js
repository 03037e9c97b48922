// Paints one channel's stage and scenes on a canvas.

import { Art } from "./art.js";
import { Backdrop } from "./backdrop.js";
import { Brush } from "./brush.js";
import { Bursts } from "./bursts.js";
import { Camera } from "./camera.js";
import { Glide } from "./glide.js";
import { Minimap } from "./minimap.js";
import { Tags } from "./tags.js";
import { Trails } from "./trails.js";

const SHAKE_REM = 0.6;
const SHAKE_SECONDS = 0.4;
const SHAKE_RATES = [71, 53]; // radians a second, across and down
const REST_AFTER_SECONDS = 5; // a picture that stands still costs no battery
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const clock = () => performance.now() / 1000;

export class Painter {
  art = new Art();
  #mySeat;
  #canvas;
  #context;
  #field;
  #area; // the field, in the canvas's pixels
  #rem;
  #channel;
  #shake = { strength: 0, since: 0 };
  #drawnAt = 0;
  #drawnArt = 0;
  #changedAt = 0;

  /** The sky fills `canvas`, and the world fits the element `field`. */
  constructor(canvas, field) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d", { alpha: false });
    this.#field = field;
    const observer = new ResizeObserver(() => this.#measure());
    observer.observe(canvas);
    observer.observe(field);
    const loop = () => {
      requestAnimationFrame(loop);
      if (this.#drawnArt !== this.art.loaded || clock() - this.#changedAt < REST_AFTER_SECONDS) this.draw();
    };
    requestAnimationFrame(loop);
  }

  /** Keeps close to this seat's Tag, and marks it as the viewer's own. With no seat, shows the scene's view. */
  follow(seat) {
    if (seat !== this.#mySeat) this.#changedAt = clock();
    this.#mySeat = seat;
  }

  open({ stage, players }) {
    this.#channel = {
      players,
      span: stage.close_up,
      backdrop: new Backdrop(stage),
      bursts: new Bursts(),
      camera: new Camera(stage.bounds),
      glide: new Glide(stage.bounds),
      labels: new Tags(),
      minimap: stage.minimap && new Minimap(stage),
      trails: new Trails(stage.bounds),
    };
  }

  advance({ scene, seconds, cues }) {
    const now = (this.#changedAt = clock());
    this.#channel.scene = scene;
    this.#channel.glide.towards(scene.shapes, now, seconds);
    const calm = reducedMotion.matches;
    for (const cue of cues) {
      if (cue.burst) this.#channel.bursts.add(cue, now, calm);
      if (!calm && cue.shake > this.#shaking(now)) this.#shake = { strength: cue.shake, since: now };
    }
  }

  draw() {
    if (!this.#channel?.scene || !(this.#area?.width > 0 && this.#area.height > 0)) return;
    const { scene, players, span, backdrop, bursts, camera, glide, labels, minimap, trails } = this.#channel;
    const now = clock();
    const elapsed = now - this.#drawnAt;
    this.#drawnAt = now;
    this.#drawnArt = this.art.loaded;

    const shapes = glide.at(now);
    const tags = shapes.filter(({ shape }) => shape === "tag");
    const own = span > 0 && tags.find(({ seat }) => seat !== null && seat === this.#mySeat);
    camera.follow(scene.camera, own && { x: own.x, y: own.y, span }, this.#area, elapsed);
    const brush = new Brush(this.#context, this.art, players, camera.view());
    backdrop.draw(brush, camera, this.#rem);
    camera.confine(this.#context, () => {
      brush.draw(shapes, (shape) => shape.trail && trails.follow(brush, shape, now));
      trails.drawAbandoned(brush, now);
      bursts.draw(brush, now);
    });
    if (minimap) minimap.draw(brush, tags, this.#area, this.#rem);
    labels.draw(brush, tags, { field: camera.field, rem: this.#rem, now, elapsed, mySeat: this.#mySeat });
    const reach = this.#shaking(now) * SHAKE_REM;
    this.#canvas.style.translate = reach
      ? SHAKE_RATES.map((rate) => `${reach * Math.sin(now * rate)}rem`).join(" ")
      : "";
  }

  #shaking(now) {
    return this.#shake.strength * Math.max(0, 1 - (now - this.#shake.since) / SHAKE_SECONDS) ** 2;
  }

  #measure() {
    const [canvas, field] = [this.#canvas, this.#field];
    const pixels = (length) => Math.round(length * devicePixelRatio);
    canvas.width = pixels(canvas.offsetWidth);
    canvas.height = pixels(canvas.offsetHeight);
    const [left, top, width, height] = [
      field.offsetLeft,
      field.offsetTop,
      field.offsetWidth,
      field.offsetHeight,
    ].map(pixels);
    this.#area = { left, top, width, height };
    this.#rem = parseFloat(getComputedStyle(document.documentElement).fontSize) * devicePixelRatio;
    this.#changedAt = clock();
    this.draw(); // a resized canvas is blank
  }
}
