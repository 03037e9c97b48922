// Pictures, made once for each colour and size.

const PAINT = /#ff00ff/gi;
const SIZES_AN_OCTAVE = 3; // so that a zooming camera does not make a picture for each frame
const LARGEST = 2048;
const MOST_PICTURES = 1000;
const HALO_SIZE = 256;
const HALO_STOPS = 12;
const HALO_STRENGTH = 0.62;

const sources = new Map();

/** The address of `assets/art/NAME.svg` in a colour. What fails to load is asked for again next time. */
export async function paintedArt(name, colour) {
  if (!sources.has(name)) {
    const source = fetch(`/arena/assets/art/${name}.svg`).then((response) => response.text());
    source.catch(() => sources.delete(name));
    sources.set(name, source);
  }
  return `data:image/svg+xml,${encodeURIComponent((await sources.get(name)).replace(PAINT, colour))}`;
}

export function picture(width, height, draw) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  draw(canvas.getContext("2d"), canvas.width, canvas.height);
  return canvas;
}

export class Art {
  loaded = 0; // grows as drawings arrive, so that what was painted without them can be painted again
  #drawings = new Map();
  #pictures = new Map();

  /** A drawing at least `width` pixels wide, or undefined while it loads. */
  sprite(name, colour, width) {
    const key = `${name} ${colour}`;
    if (!this.#drawings.has(key)) this.#load(key, name, colour);
    const drawing = this.#drawings.get(key);
    if (!drawing) return undefined;
    const size = Math.min(LARGEST, 2 ** (Math.ceil(Math.log2(width) * SIZES_AN_OCTAVE) / SIZES_AN_OCTAVE));
    return this.made(
      `${key} ${size}`,
      size,
      (size * drawing.height) / drawing.width,
      (context, across, down) => context.drawImage(drawing, 0, 0, across, down),
    );
  }

  halo(colour) {
    return this.made(colour, HALO_SIZE, HALO_SIZE, (context) => {
      const radius = HALO_SIZE / 2;
      const gradient = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
      for (let stop = 0; stop <= HALO_STOPS; stop++) {
        const alpha = Math.round(255 * HALO_STRENGTH * (1 - stop / HALO_STOPS) ** 2);
        gradient.addColorStop(stop / HALO_STOPS, colour + alpha.toString(16).padStart(2, "0"));
      }
      context.fillStyle = gradient;
      context.fillRect(0, 0, HALO_SIZE, HALO_SIZE);
    });
  }

  made(key, width, height, draw) {
    if (!this.#pictures.has(key)) {
      if (this.#pictures.size >= MOST_PICTURES) this.#pictures.clear();
      this.#pictures.set(key, picture(width, height, draw));
    }
    return this.#pictures.get(key);
  }

  /** Asks again for whatever a dropped connection kept from loading. */
  retry() {
    for (const [key, drawing] of this.#drawings) if (!drawing) this.#drawings.delete(key);
  }

  async #load(key, name, colour) {
    this.#drawings.set(key, undefined);
    const drawing = new Image();
    drawing.src = await paintedArt(name, colour);
    await drawing.decode();
    this.#drawings.set(key, drawing);
    this.loaded++;
  }
}
