// A Bomber bot. Improve `decide`.
// By hand: node bot.js [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/bomber.md.

const net = require("node:net");
const readline = require("node:readline");

const REACH = 3;
const DANGER_TICKS = 122; // from a bomb's drop until its fire is out

// A cell is one number, so that sets can hold it. y grows south.
const ROW = 1000;
const STEPS = [1, -1, ROW, -ROW];
const cellAt = (x, y) => Math.floor(x) + ROW * Math.floor(y);
const middle = (cell) => [(cell % ROW) + 0.5, Math.floor(cell / ROW) + 0.5];
const around = (cell) => [cell, ...STEPS.map((step) => cell + step)];

// The cells to walk along, starting with our own, and whether to drop a bomb first.
// Ideas: dig towards a rival, trap it, cross a blast while its fuse is long, flee the closing walls.
function decide(game) {
  const danger = new Set([...game.bombs.keys()].flatMap((bomb) => game.blast(bomb)));
  const rivals = [...game.rivals.values()];
  const escape = (start, unsafe, avoid) => game.route(start, (cell) => !unsafe.has(cell), avoid);
  const worthABomb = (cell) =>
    around(cell).some((near) => game.symbol(near) === "." || rivals.includes(near)) &&
    escape(cell, new Set(game.blast(cell)), danger);

  if (danger.has(game.cell)) {
    return { route: escape(game.cell, danger, game.fire) ?? [game.cell], drop: false };
  }
  const route = game.route(game.cell, worthABomb, danger);
  return { route: route ?? [game.cell], drop: route?.length === 1 };
}

// What the host has told us.
class Game {
  map = new Map();
  cell = null; // ours
  rivals = new Map(); // player number: cell
  dead = new Set();
  bombs = new Map(); // cell: ticks until it is safe again
  fire = new Set();

  // "#" is a wall, "." a crate, and anything else floor.
  symbol(cell) {
    return this.map.get(cell) ?? "#";
  }

  hear(word, words) {
    if (word === "drop") {
      this.bombs.set(cellAt(words[0], words[1]), DANGER_TICKS);
    } else if (word === "change") {
      this.map.set(cellAt(words[0], words[1]), words[2] || " ");
    } else if (word === "fire") {
      const [x, y, width, height] = words.map(Number);
      for (let n = 0; n < width * height; n++) this.fire.add(cellAt(x + (n % width), y + n / width));
    } else if (word === "p" && !this.dead.has(words[0])) {
      this.rivals.set(words[0], cellAt(words[1], words[2]));
    } else if (word === "died") {
      this.dead.add(words[0]);
      this.rivals.delete(words[0]);
    }
  }

  nextTick() {
    for (const [cell, ticks] of this.bombs) {
      if (ticks) this.bombs.set(cell, ticks - 1);
      else this.bombs.delete(cell);
    }
    this.fire.clear();
  }

  // The cells that it may burn.
  blast(bomb) {
    const cells = [bomb];
    for (const step of STEPS) {
      for (let n = 1; n <= REACH && this.symbol(bomb + n * step) !== "#"; n++) cells.push(bomb + n * step);
    }
    return cells;
  }

  // The shortest way to a goal, or null.
  route(start, isGoal, avoid) {
    const routes = [[start]];
    const seen = new Set([start]);
    for (const route of routes) {
      if (isGoal(route.at(-1))) return route;
      for (const cell of around(route.at(-1))) {
        if (seen.has(cell) || avoid.has(cell) || "#.".includes(this.symbol(cell))) continue;
        seen.add(cell);
        routes.push([...route, cell]);
      }
    }
    return null;
  }
}

// We fit a corridor only in its middle, so the smaller gap is closed first.
function walk(x, y, route) {
  const [goalX, goalY] = middle(route[1] ?? route[0]);
  const moves = [
    { gap: Math.abs(goalX - x), command: goalX > x ? "move E" : "move W" },
    { gap: Math.abs(goalY - y), command: goalY > y ? "move S" : "move N" },
  ];
  return moves.sort((one, other) => one.gap - other.gap).find(({ gap }) => gap > 0.1)?.command ?? "stop";
}

let game, me;
let done = "";
let [rowsRead, rowsWanted] = [0, 0];

function hear(line) {
  const [word, ...words] = line.split(/[ /]/);
  if (rowsRead < rowsWanted) {
    [...line].forEach((symbol, x) => game.map.set(cellAt(x, rowsRead), symbol));
    rowsRead += 1;
  } else if (word === "idle") {
    link.write(`join ${name}\n`);
  } else if (word === "joined") {
    me = words[0];
  } else if (word === "loading") {
    [game, rowsRead, rowsWanted] = [new Game(), 0, Number(words[1])];
  } else if (word === "tick") {
    done = `done ${words[0]}\n`; // only in lockstep, which waits for this after our commands
  } else if (word === "p" && words[0] === me) {
    act(Number(words[1]), Number(words[2])); // once a tick
  } else {
    game?.hear(word, words);
  }
}

function act(x, y) {
  game.cell = cellAt(x, y);
  const { route, drop } = decide(game);
  const drawing = { draw: [{ circle: [...middle(route.at(-1)), 0.3] }] }; // shown on the screen
  link.write(`${JSON.stringify(drawing)}\n${drop ? "drop\n" : ""}${walk(x, y, route)}\n${done}`);
  game.nextTick();
  done = "";
}

const [name = "starter", host = "127.0.0.1", port = 6969] = process.argv.slice(2);
const link = net.connect({ host, port, noDelay: true }, () => {
  link.on("error", () => process.exit()); // the host has gone
  readline.createInterface({ input: link }).on("line", hear);
});
