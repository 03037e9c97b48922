// A Boids brain. Improve `steer`.
// By hand: node bot.js [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/boids.md.

const http = require("node:http");
const net = require("node:net");
const { json, text } = require("node:stream/consumers");

const TOP_SPEED = 0.01;
const HOVER_SPEED = 0.002;
const PATIENCE_MS = 5000; // the host calls at least every 2000

// Where one boid should head, in radians, and how fast. The world is 1 by 1, and its edges wrap.
// Ideas: a patch feeds only its `mouths`, so share the flock out; beat world.rivals to the big ones.
function steer(boid, world) {
  if (!world.food?.length) {
    // The sandbox has no food, and Nestball has a ball to push.
    return { heading: way(boid, world.ball ?? { x: 0.5, y: 0.5 }).heading, speed: TOP_SPEED };
  }
  const ways = world.food.map((patch) => ({ patch, ...way(boid, patch) }));
  const { patch, heading, length } = ways.reduce((one, other) => (other.length < one.length ? other : one));
  return { heading, speed: length < patch.radius ? HOVER_SPEED : TOP_SPEED };
}

// The shortest, which may cross an edge.
function way(start, goal) {
  const dx = ((goal.x - start.x + 1.5) % 1) - 0.5;
  const dy = ((goal.y - start.y + 1.5) % 1) - 0.5;
  return { heading: Math.atan2(dy, dx), length: Math.hypot(dx, dy) };
}

function think(world) {
  const reply = {};
  for (const [nickname, boid] of Object.entries(world.boids)) reply[nickname] = steer(boid, world);
  reply.draw = (world.food ?? []).map((patch) => ({ circle: [patch.x, patch.y, 0.01] })); // on the screen
  return reply;
}

// In this game the bot is the server: the host posts each state to it, and sends HEAD as a heartbeat.
const server = http.createServer({ noDelay: true }, async (request, response) => {
  const world = request.method === "POST" && (await json(request).catch(() => null));
  const body = world ? JSON.stringify(think(world)) : "";
  response.writeHead(200, { "Content-Length": Buffer.byteLength(body) }).end(body);
});

const quitIfAlone = () => server.getConnections((_, count) => count || process.exit());
server.on("connection", (link) => link.on("close", () => setTimeout(quitIfAlone, PATIENCE_MS)));

function register(arena) {
  const { address, port } = server.address();
  const options = { createConnection: () => arena, method: "POST", path: "/register" };
  const request = http.request(options, async (response) => {
    const reason = await text(response);
    if (response.statusCode >= 400) throw new Error(reason);
  });
  request.end(JSON.stringify({ name, ip_address: address, port }));
}

const [name = "starter", host = "127.0.0.1", port = 2643] = process.argv.slice(2);
// Any free port, at the address that the host sees us at.
const arena = net.connect({ host, port }, () => server.listen(0, arena.localAddress, () => register(arena)));
