// An Orbit bot. Improve `decide`.
// By hand: node bot.js [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/orbit.md.

const net = require("node:net");
const readline = require("node:readline");

const MISSILE_SPEED = 0.05;
const LEAD = 0.7; // how much of a rival's present motion to allow for, since its path curves
const RANGE = 1.2;
const RESERVE = 100; // energy that we never spend

// ACCELERATE, LEFT, RIGHT, MISSILE, SEEKING, MINE or PASS. What is added to `drawing` is shown.
// Ideas: keep clear of the sun at 0, 0; dodge state.missiles; allow for gravity in a shot.
function decide(state, drawing) {
  const { you, others } = state;
  if (others.length === 0 || you.energy < RESERVE) return "PASS";
  const rival = others.reduce((one, other) => (distance(you, other) < distance(you, one) ? other : one));
  const ticks = (LEAD * distance(you, rival)) / MISSILE_SPEED;
  const x = rival.x + rival.velocityX * ticks;
  const y = rival.y + rival.velocityY * ticks;
  drawing.push({ circle: [x, y, 0.03] });

  const bearing = (Math.atan2(y - you.y, x - you.x) * 180) / Math.PI;
  const turn = ((bearing - you.rotation + 540) % 360) - 180;
  if (Math.abs(turn) > 8) return turn > 0 ? "RIGHT" : "LEFT";
  return distance(you, rival) < RANGE ? "MISSILE" : "PASS";
}

function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

function hear(message) {
  // Lockstep waits for one move for each of these.
  if (message.messagetype === "stateupdate") {
    const drawing = [];
    const move = decide(message.gamestate, drawing);
    link.write(`${JSON.stringify({ draw: drawing })}\n${move}\n`);
  }
}

const [name = "starter", host = "127.0.0.1", port = 54321] = process.argv.slice(2);
const link = net.connect({ host, port, noDelay: true }, () => {
  link.on("error", () => process.exit()); // the host has gone
  readline.createInterface({ input: link }).on("line", (line) => hear(JSON.parse(line)));
  link.write(`NAME ${name}\n`);
});
