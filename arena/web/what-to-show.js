// Chooses what the page shows, from the address, the overview and this screen's own seat.

import { gameOf, isRunning } from "./tournament.js";

const PODIUM_MS = 8000;
const HURRIED_PODIUM_MS = 3000; // when the next match has begun, or a tournament is calling its players
const DEMO_MS = 30000;

export const isLive = (match) => match.phase !== "finished" && match.phase !== "stopped";

const ofMatch = (match) => ({
  channel: `match:${match.id}`,
  watch: { matches: [match.id] },
  game: match.game,
  match,
});
const ofLobby = (lobby) => ({
  channel: `preview:${lobby.game}`,
  watch: { preview: lobby.game },
  game: lobby.game,
  lobby,
});
const ofDemo = (game) => ({ channel: `demo:${game}`, watch: { demos: [game] }, game, demo: true });
const ofBoard = (tournament) => ({ channel: "", watch: {}, game: gameOf(tournament), board: true });

/**
 * The live match or the lobby that holds a player, as `{match, lobby, player}`; or undefined.
 * Matches come first: while a result is being stored, its players are in both.
 */
export function whereIs(overview, wanted) {
  for (const match of overview.matches.filter(isLive).reverse()) {
    const player = match.players.find((each) => each.present && wanted(each));
    if (player) return { match, player };
  }
  for (const lobby of overview.lobbies) {
    const player = lobby.players.find(wanted);
    if (player) return { lobby, player };
  }
  return undefined;
}

export class WhatToShow {
  #shown = {};
  #endedAt = 0;
  #openedAt = performance.now();

  /**
   * `{channel, watch, game}` with one of `match`, `lobby`, `demo` and `board`;
   * and `missing`, if the address finds nothing.
   */
  choose(known) {
    const { overview, seat } = known;
    const current = overview.matches.find((match) => match.id === this.#shown.match?.id);
    if (current && !isLive(current) && isLive(this.#shown.match)) this.#endedAt = performance.now();
    this.#shown = seat?.match ? ofMatch(seat.match) : this.#watching(known, current);
    return this.#shown;
  }

  #watching({ welcome, overview, tournament, route, seat }, current) {
    if (seat) {
      const played = current?.players.some((player) => player.id === seat.player.id);
      const reserved = isRunning(tournament) && seat.lobby.game in tournament.plan.levels;
      return this.#afterPodium(played && current, reserved ? ofBoard(tournament) : ofLobby(seat.lobby));
    }
    if (route.has("board") && tournament.board) return ofBoard(tournament);
    const usual = () => this.#afterPodium(current, this.#usual(welcome, overview, tournament, current));
    if (route.has("match")) {
      const match = overview.matches.find((each) => String(each.id) === route.get("match"));
      return match ? ofMatch(match) : { ...usual(), missing: "That match is over." };
    }
    if (route.has("player")) {
      const followed = (player) => String(player.id) === route.get("player");
      const place = whereIs(overview, followed);
      if (place) return this.#afterPodium(current, place.match ? ofMatch(place.match) : ofLobby(place.lobby));
      const last = overview.matches.findLast((match) => match.players.some(followed));
      return last
        ? ofMatch(last)
        : { ...usual(), missing: "That player is not playing now. Their next match will show here." };
    }
    return usual();
  }

  #usual({ home, games }, overview, tournament, current) {
    const live = overview.matches.filter((match) => isLive(match) && (!home || match.game === home));
    if (isRunning(tournament) && (!home || home === gameOf(tournament))) {
      const seen = live.find(({ id }) => id === tournament.match);
      return seen ? ofMatch(seen) : ofBoard(tournament);
    }
    const match =
      live.find(({ id }) => id === overview.featured) ?? live.find((each) => each === current) ?? live.at(-1);
    if (match) return ofMatch(match);
    if (home) return ofLobby(overview.lobbies.find((lobby) => lobby.game === home));
    if (tournament.board) return ofBoard(tournament);
    const names = Object.keys(games);
    return ofDemo(names[Math.floor((performance.now() - this.#openedAt) / DEMO_MS) % names.length]);
  }

  #afterPodium(current, next) {
    const patience = next.match || next.board ? HURRIED_PODIUM_MS : PODIUM_MS;
    const celebrating = current?.phase === "finished" && performance.now() - this.#endedAt < patience;
    return celebrating ? ofMatch(current) : next;
  }
}
