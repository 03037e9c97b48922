// The keyboard. Keys go by their place, so WASD is the same four keys on any layout.

export const KEYS = {
  left: { ArrowLeft: "←", KeyA: "A" },
  right: { ArrowRight: "→", KeyD: "D" },
  up: { ArrowUp: "↑", KeyW: "W" },
  down: { ArrowDown: "↓", KeyS: "S" },
  a: { Space: "Space", KeyM: "M" },
  b: { Comma: "," },
  c: { Period: "." },
};

const buttonOf = (code) => Object.keys(KEYS).find((button) => code in KEYS[button]);

export class Keys {
  active = false;
  #down = new Set();

  constructor(changed) {
    const listen = (type, act) =>
      addEventListener(type, (event) => {
        if (!this.active || !buttonOf(event.code)) return;
        const isForPage =
          event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
        if (type === "keydown" ? isForPage : !this.#down.has(event.code)) return;
        event.preventDefault();
        act(event.code);
        changed();
      });
    listen("keydown", (code) => this.#down.add(code));
    listen("keyup", (code) => this.#down.delete(code));
  }

  get held() {
    return [...this.#down].map(buttonOf);
  }

  release() {
    this.#down.clear();
  }
}
