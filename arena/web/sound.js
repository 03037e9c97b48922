// Plays assets/sounds. Browsers allow sound only after a click, so it starts off.

const VOLUME = 0.6;
const LEAST_GAP_SECONDS = 0.05; // many of one sound at once would only be louder

export class Speaker {
  on = false;
  #audio;
  #output;
  #sounds = new Map();

  toggle() {
    this.on = !this.on;
    if (this.#audio) return;
    this.#audio = new AudioContext();
    this.#output = new GainNode(this.#audio, { gain: VOLUME });
    this.#output.connect(new DynamicsCompressorNode(this.#audio)).connect(this.#audio.destination);
  }

  async play(name) {
    if (!this.on) return;
    if (!this.#sounds.has(name)) this.#sounds.set(name, { buffer: this.#load(name), playedAt: -Infinity });
    const sound = this.#sounds.get(name);
    if (this.#audio.currentTime - sound.playedAt < LEAST_GAP_SECONDS) return;
    sound.playedAt = this.#audio.currentTime;
    const source = new AudioBufferSourceNode(this.#audio, { buffer: await sound.buffer });
    source.connect(this.#output);
    source.start();
  }

  async #load(name) {
    const response = await fetch(`/arena/assets/sounds/${name}.wav`);
    return this.#audio.decodeAudioData(await response.arrayBuffer());
  }
}
