// Thousands of small stamps, written straight into pixels. A canvas call for each would take several frames.

const films = new WeakMap();
const stampSheets = new WeakMap();

/** A clear film as large as the context's canvas. */
export function filmFor(context) {
  const { width, height } = context.canvas;
  const film = films.get(context);
  if (film?.width !== width || film.height !== height) films.set(context, new Film(context));
  return films.get(context);
}

/** The square cells of a sheet, by row and column. Each lists x, y and colour for its inked pixels. */
export function stampsOf(sheet, cell) {
  if (!stampSheets.has(sheet)) {
    const pixels = new Uint32Array(
      sheet.getContext("2d").getImageData(0, 0, sheet.width, sheet.height).data.buffer,
    );
    const cells = (length, make) => Array.from({ length: length / cell }, (_, index) => make(index * cell));
    const stamp = (left, top) => {
      const inked = [];
      for (let y = 0; y < cell; y++) {
        for (let x = 0; x < cell; x++) {
          const colour = pixels[(top + y) * sheet.width + left + x];
          if (colour) inked.push(x, y, colour);
        }
      }
      return new Uint32Array(inked);
    };
    stampSheets.set(
      sheet,
      cells(sheet.height, (top) => cells(sheet.width, (left) => stamp(left, top))),
    );
  }
  return stampSheets.get(sheet);
}

class Film {
  #target;
  #image;
  #pixels;
  #carrier; // only a canvas can be blended onto another
  #left = Infinity;
  #right = 0;

  constructor(context) {
    this.width = context.canvas.width;
    this.height = context.canvas.height;
    this.#target = context;
    this.#image = new ImageData(this.width, this.height);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    this.#carrier = new OffscreenCanvas(this.width, this.height).getContext("2d");
  }

  stamp(inked, left, top, size) {
    const { width, height } = this;
    if (left < 0 || top < 0 || left + size > width || top + size > height) return;
    this.#left = Math.min(this.#left, left);
    this.#right = Math.max(this.#right, left + size);
    const pixels = this.#pixels;
    for (let index = 0; index < inked.length; index += 3) {
      const at = (top + inked[index + 1]) * width + left + inked[index];
      // Alpha is the top byte, so the more opaque of two stamps shows.
      if (inked[index + 2] > pixels[at]) pixels[at] = inked[index + 2];
    }
  }

  /** Draws what was stamped, and clears the film. */
  print() {
    if (!this.#right) return;
    const strip = [this.#left, 0, this.#right - this.#left, this.height];
    this.#carrier.putImageData(this.#image, 0, 0, ...strip);
    this.#target.drawImage(this.#carrier.canvas, ...strip, ...strip);
    this.#pixels.fill(0);
    this.#left = Infinity;
    this.#right = 0;
  }
}
