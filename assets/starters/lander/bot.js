// A Lander bot. Improve `fly`.
// By hand: node bot.js [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/lander.md.

const { randomBytes } = require("node:crypto");
const http = require("node:http");

const LEGS = 8; // from the lander's centre to its feet
const CRUISE = 3.5;
const BRAKING = 0.003;
const MAX_LEAN = 0.6;

// The controls for the next tick. y points up, and a positive angle leans left.
// Ideas: fly faster and brake later, save fuel, and land within 10 of the flag for the bonus.
function fly(me, level) {
  const { x, y } = me.position;
  const flag = level.flagPosition;
  const gap = Math.abs(flag.x - x);
  const wantedVx = Math.sign(flag.x - x) * Math.min(CRUISE, Math.sqrt(2 * BRAKING * gap), gap / 100);
  const lean = clamp(2 * (me.velocity.x - wantedVx), -MAX_LEAN, MAX_LEAN);
  const spin = (lean - me.angle) / 15 - me.rotationSpeed;

  // Stay over the hills on the way, and sink once we are over the flag.
  const hills = level.terrain.filter((point) => (point.x - x) * (point.x - flag.x) <= 0);
  const clearance = clamp(gap + 30 * Math.abs(me.velocity.x) - 10, 0, 80);
  const height = y - LEGS - Math.max(flag.y, ...hills.map((point) => point.y)) - clearance;
  const wantedVy = clearance || height > 10 ? clamp(-height / 60, -2, 1.5) : -0.15;
  return {
    engine: me.velocity.y < wantedVy ? "full" : "off",
    rotation: spin > 0.0012 ? "ccw" : spin < -0.0012 ? "cw" : "off",
  };
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

let level, settling;

function hear(message, send) {
  if ("terrain" in message) {
    [level, settling] = [message, false];
  } else if ("tick" in message) {
    const { position, velocity } = message;
    if (message.tick % 8 === 0) {
      // Shown on the screen until the next drawing.
      send({ draw: [{ line: [position.x, position.y, level.flagPosition.x, level.flagPosition.y] }] });
    }
    // A landing counts only with both controls off.
    settling ||= message.touchdown && Math.hypot(velocity.x, velocity.y) < 0.3;
    const controls = settling ? { engine: "off", rotation: "off" } : fly(message, level);
    const finished = message.landed || message.crashed || message.fuel <= 0;
    send({ commands: finished ? [] : [controls] }); // lockstep waits for this
  }
}

// Just enough of a WebSocket client to exchange JSON with Arena. Nothing from here on needs changing.

function frame(message) {
  const data = Buffer.from(JSON.stringify(message));
  const mask = randomBytes(4);
  const size = Buffer.alloc(data.length < 126 ? 1 : 9);
  size[0] = 0x80 | (data.length < 126 ? data.length : 127);
  if (data.length >= 126) size.writeUInt32BE(data.length, 5);
  return Buffer.concat([Buffer.of(0x81), size, mask, data.map((byte, n) => byte ^ mask[n % 4])]);
}

// Hands over each whole frame, and returns what is left.
function unframe(bytes, send) {
  while (bytes.length >= 2) {
    const start = { 126: 4, 127: 10 }[bytes[1]] ?? 2;
    if (bytes.length < start) break;
    const size = start === 2 ? bytes[1] : start === 4 ? bytes.readUInt16BE(2) : bytes.readUInt32BE(6);
    if (bytes.length < start + size) break;
    const [kind, data] = [bytes[0] & 0x0f, bytes.subarray(start, start + size)];
    if (kind === 1) hear(JSON.parse(data), send); // text
    if (kind === 8 && size > 2) console.error(data.toString("utf8", 2)); // why the host closes
    bytes = bytes.subarray(start + size);
  }
  return bytes;
}

const [name = "starter", host = "127.0.0.1", port = 4711] = process.argv.slice(2);
const headers = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": 13,
  "Sec-WebSocket-Key": randomBytes(16).toString("base64"),
};
http.get({ host, port, headers }).on("upgrade", (_, link, unread) => {
  const send = (message) => link.write(frame(message));
  link.setNoDelay();
  link.on("error", () => process.exit()); // the host has gone
  link.on("data", (bytes) => (unread = unframe(Buffer.concat([unread, bytes]), send)));
  send({ player: name });
});
