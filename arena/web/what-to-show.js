// Chooses what the page shows: what the host has on show, unless the address or a seat asks for something else.

import { playerAt } from "./last-result.js";

// How long a podium stays on a page that does not follow the host.
const PODIUM_MS = 8000;
const HURRIED_PODIUM_MS = 3000; // when the next match is counting down, or a board is waiting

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
const PARTY = { channel: "", watch: {}, party: true };
const ofBoard = ({ next, board }) => ({
  channel: "",
  watch: {},
  game: (next?.match ?? board.events.at(-1)).game,
  board: true,
});

/**
 * Where a player is, or undefined: `{player}` with a live `match`, a `lobby`, or the `entrant` that they are ready as.
 * Matches come first: while a result is being stored, its players are in both.
 */
export function whereIs({ overview, tournament }, wanted) {
  for (const match of overview.matches.filter(isLive).reverse()) {
    const player = match.players.find((each) => each.present && wanted(each));
    if (player) return { match, player };
  }
  const ready = tournament.awaited.find(({ player }) => player && wanted(player));
  if (ready) return { entrant: ready.entrant, player: ready.player };
  for (const lobby of overview.lobbies) {
    const player = lobby.players.find(wanted);
    if (player) return { lobby, player };
  }
  return undefined;
}

export class WhatToShow {
  #shown = {};
  #endedAt = 0;

  /**
   * `{channel, watch, game}` with one of `match`, `lobby`, `demo`, `board` and `party`, which has no game;
   * and `missing`, if the address finds nothing.
   */
  choose(known) {
    const { overview, seat } = known;
    const current = overview.matches.find((match) => match.id === this.#shown.match?.id);
    if (current && !isLive(current) && isLive(this.#shown.match)) this.#endedAt = performance.now();
    this.#shown = seat?.match ? ofMatch(seat.match) : this.#watching(known, current);
    return known.isController && !this.#shown.match
      ? { ...this.#shown, channel: "", watch: {} }
      : this.#shown;
  }

  #watching(known, current) {
    const { overview, tournament, route, seat, member } = known;
    if (member) return ofMember(known);
    if (seat) return ofSeat(known);
    if (route.has("board") && tournament.board) return ofBoard(tournament);
    if (route.has("match")) {
      const match = overview.matches.find((each) => String(each.id) === route.get("match"));
      return match ? ofMatch(match) : { ...this.#usual(known, current), missing: "That match is over." };
    }
    if (route.has("player")) {
      const followed = ({ contestant, aliases }) => [contestant, ...aliases].includes(route.get("player"));
      const place = whereIs(known, followed);
      const last = overview.matches.findLast((match) => match.podium.length && match.players.some(followed));
      if (place) return this.#afterPodium(current === last && current, ofPlace(place, tournament));
      const missing = "That player is not playing now. Their next match will show here.";
      // A bot that leaves at the last tick is still in its match until the result is stored.
      const left = current && isLive(current) && current.players.some(followed) && current;
      return left || last ? ofMatch(left || last) : { ...this.#usual(known, current), missing };
    }
    return this.#usual(known, current);
  }

  /** What the host has on show; but a game's own port keeps to that game. */
  #usual(known, current) {
    const { overview } = known;
    const { home } = known.welcome;
    const shown = onShow(known);
    if (!home || (shown.game === home && !shown.demo)) return shown;
    const live = overview.matches.filter((match) => isLive(match) && match.game === home);
    const match = live.includes(current) ? current : live.at(-1);
    const lobby = overview.lobbies.find(({ game }) => game === home);
    return this.#afterPodium(current, match ? ofMatch(match) : ofLobby(lobby));
  }

  #afterPodium(current, next) {
    if (current?.phase !== "finished" || (next.match && next.match.phase !== "countdown")) return next;
    const patience = next.match || next.board ? HURRIED_PODIUM_MS : PODIUM_MS;
    return performance.now() - this.#endedAt < patience ? ofMatch(current) : next;
  }
}

function onShow({ overview: { on_show, matches, lobbies }, tournament, party }) {
  const match = matches.find(({ id }) => id === on_show.match);
  if (match) return ofMatch(match);
  // The tournament and the party come in messages of their own, which can be a moment ahead or behind.
  if (on_show.party && party.stage !== "closed") return PARTY;
  if (on_show.board && tournament.board) return ofBoard(tournament);
  return ofDemo(on_show.demo || lobbies[0].game);
}

/** Between a member's own matches: their podium, or the match that they wait for, or the party's page. */
function ofMember({ overview, party, welcome, isController }) {
  const matches = overview.matches.filter(({ id }) => party.matches.includes(id));
  const own = matches.find((match) => match.podium.length && playerAt(match, welcome.screen));
  const match = own ?? (!isController && (matches.find(isLive) ?? matches[0]));
  return match ? ofMatch(match) : PARTY;
}

/** Where someone waits, once they have seen their podium. */
function ofSeat({ seat, tournament, result }) {
  const next = ofPlace(seat, tournament);
  const patience = next.board ? HURRIED_PODIUM_MS : PODIUM_MS;
  const isFresh = result?.match.game === next.game && Date.now() - result.seenAt < patience;
  return isFresh ? ofMatch(result.match) : next;
}

/** Someone in a lobby whose name the tournament is calling gets the board, where they can answer. */
function ofPlace({ match, lobby, player }, tournament) {
  if (match) return ofMatch(match);
  const isCalled = ({ entrant, person }) =>
    person && tournament.plan.entrants[entrant].name === player.sent_name;
  return lobby && !tournament.awaited.some(isCalled) ? ofLobby(lobby) : ofBoard(tournament);
}
