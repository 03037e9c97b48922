"""A Bomber bot. Improve `decide`.

By hand: python bot.py [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/bomber.md.
"""

import json
import socket
import sys
from contextlib import suppress

REACH = 3
DANGER_TICKS = 122  # from a bomb's drop until its fire is out


def decide(game):
    """The cells to walk along, starting with our own, and whether to drop a bomb first.

    Ideas: dig towards a rival, trap it, cross a blast while its fuse is long, flee the closing walls.
    """
    danger = {cell for bomb in game.bombs for cell in game.blast(bomb)}

    def escape(start, unsafe, avoid):
        return game.route(start, lambda cell: cell not in unsafe, avoid)

    def worth_a_bomb(cell):
        useful = any(game.map.get(near) == "." or near in game.rivals.values() for near in around(cell))
        return useful and escape(cell, game.blast(cell), avoid=danger)

    if game.cell in danger:
        return escape(game.cell, danger, avoid=game.fire) or [game.cell], False
    route = game.route(game.cell, worth_a_bomb, avoid=danger)
    return route or [game.cell], route == [game.cell]


def around(cell):
    x, y = cell
    return [cell, (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


class Game:
    """What the host has told us. A cell is (x, y), with y growing south."""

    def __init__(self, rows):
        # "#" is a wall, "." a crate, and anything else floor.
        self.map = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.cell = None  # ours
        self.rivals = {}  # player number: cell
        self.dead = set()
        self.bombs = {}  # cell: ticks until it is safe again
        self.fire = set()

    def hear(self, word, words):
        if word == "drop":
            self.bombs[int(words[0]), int(words[1])] = DANGER_TICKS
        elif word == "change":
            self.map[int(words[0]), int(words[1])] = words[2] or " "
        elif word == "fire":
            x, y, width, height = map(int, words)
            self.fire |= {(x + dx, y + dy) for dx in range(width) for dy in range(height)}
        elif word == "p" and words[0] not in self.dead:
            self.rivals[words[0]] = int(float(words[1])), int(float(words[2]))
        elif word == "died":
            self.dead.add(words[0])
            self.rivals.pop(words[0], None)

    def next_tick(self):
        self.bombs = {cell: ticks - 1 for cell, ticks in self.bombs.items() if ticks}
        self.fire = set()

    def blast(self, bomb):
        """The cells that it may burn."""
        cells = {bomb}
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            for steps in range(1, REACH + 1):
                cell = bomb[0] + dx * steps, bomb[1] + dy * steps
                if self.map.get(cell, "#") == "#":
                    break
                cells.add(cell)
        return cells

    def route(self, start, is_goal, avoid):
        """The shortest way to a goal, or None."""
        routes, seen = [[start]], {start}
        for route in routes:
            if is_goal(route[-1]):
                return route
            for cell in around(route[-1]):
                if cell not in seen and cell not in avoid and self.map.get(cell, "#") not in "#.":
                    seen.add(cell)
                    routes.append([*route, cell])
        return None


def walk(x, y, route):
    """We fit a corridor only in its middle, so the smaller gap is closed first."""
    goal_x, goal_y = route[:2][-1]
    dx, dy = goal_x + 0.5 - x, goal_y + 0.5 - y
    gaps = [(abs(dx), "move E" if dx > 0 else "move W"), (abs(dy), "move S" if dy > 0 else "move N")]
    return next((move for gap, move in sorted(gaps) if gap > 0.1), "stop")


def play(link, name):
    lines = (line.rstrip("\n") for line in link.makefile(encoding="utf-8"))
    game, me, done = None, None, ""
    for line in lines:
        word, *words = line.replace("/", " ").split(" ")
        if word == "idle":
            link.sendall(f"join {name}\n".encode())
        elif word == "joined":
            me = words[0]
        elif word == "loading":
            game = Game([next(lines) for _ in range(int(words[1]))])
        elif word == "tick":  # only in lockstep, which waits for this after our commands
            done = f"done {words[0]}\n"
        elif word == "p" and words[0] == me:  # once a tick
            x, y = float(words[1]), float(words[2])
            game.cell = int(x), int(y)
            route, drop = decide(game)
            drawing = {"draw": [{"circle": [route[-1][0] + 0.5, route[-1][1] + 0.5, 0.3]}]}  # on the screen
            commands = ("drop\n" if drop else "") + walk(x, y, route)
            link.sendall(f"{json.dumps(drawing)}\n{commands}\n{done}".encode())
            game.next_tick()
            done = ""
        elif game:
            game.hear(word, words)


def main(name="starter", host="127.0.0.1", port=6969):
    with socket.create_connection((host, int(port))) as link, suppress(ConnectionError):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        play(link, name)


if __name__ == "__main__":
    main(*sys.argv[1:])
