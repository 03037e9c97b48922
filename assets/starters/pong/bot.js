// A Pong bot. Improve `aim`.
// By hand: node bot.js [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/pong.md.

const net = require("node:net");
const readline = require("node:readline");

const STRIDE = 12; // how far the paddle can go between two of our commands

// The y at which to put the middle of our paddle, which is always the left one. y grows downwards.
// Ideas: dodge missiles, return the ball with the paddle's edge, wait where the next ball must come.
function aim(state, before) {
  const { conf } = state;
  const ball = state.ball.pos;
  const dx = ball.x - before.ball.pos.x;
  const dy = ball.y - before.ball.pos.y;
  if (dx >= 0) return conf.maxHeight / 2;
  // Follow the ball's line to our paddle, then fold it at the walls.
  const radius = conf.ballRadius;
  const y = ball.y + (dy / dx) * (conf.paddleWidth + radius - ball.x);
  const room = conf.maxHeight - 2 * radius;
  return radius + room - Math.abs((Math.abs(y - radius) % (2 * room)) - room);
}

// From -1, full speed up, to 1. It stays clear of the walls, which would turn the paddle round.
function steer(state, target) {
  const half = state.conf.paddleHeight / 2;
  const gap = clamp(target, half + 2, state.conf.maxHeight - half - 2) - state.left.y - half;
  return clamp(Math.round((10 * gap) / STRIDE) / 10, -1, 1);
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

let game;

function hear({ msgType, data }) {
  if (msgType === "gameStarted") {
    game = { before: null, states: 0, missiles: 0, direction: 0 };
  } else if (msgType === "missileReady") {
    game.missiles += 1;
  } else if (msgType === "gameIsOn") {
    const target = aim(data, game.before ?? data);
    game.before = data;
    game.states += 1;
    const replies = [{ draw: [{ circle: [20, target, 8] }] }]; // shown on the screen
    // Lockstep wants an answer to every state, but the limit of 10 messages a second
    // allows a command only for every second one. `pass` is an answer that costs nothing.
    let answer = { msgType: "pass" };
    if (game.states % 2 && steer(data, target) !== game.direction) {
      game.direction = steer(data, target);
      answer = { msgType: "changeDir", data: game.direction };
    } else if (game.missiles && Math.abs(data.left.y - data.right.y) < 20) {
      game.missiles -= 1;
      replies.push({ msgType: "launchMissile" });
    }
    send(...replies, answer);
  }
}

function send(...messages) {
  link.write(messages.map((message) => JSON.stringify(message) + "\n").join(""));
}

const [name = "starter", host = "127.0.0.1", port = 9090] = process.argv.slice(2);
const link = net.connect({ host, port, noDelay: true }, () => {
  link.on("error", () => process.exit()); // the host has gone
  readline.createInterface({ input: link }).on("line", (line) => hear(JSON.parse(line)));
  send({ msgType: "join", data: name });
});
