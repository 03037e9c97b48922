// Reading the host's `Tournament` message.

export const isRunning = ({ board }) => Boolean(board) && !board.over;

/** `{event, round, bout, match}` of the game that is gathering or in play, or else of the next; or undefined. */
export function upNext({ board, up_next }) {
  const wanted = ({ key, ranks }) => (up_next ? key === up_next : ranks === null);
  for (const event of board?.events ?? []) {
    for (const round of event.rounds) {
      const bout = round.bouts.find(({ matches }) => matches.some(wanted));
      if (bout) return { event, round, bout, match: bout.matches.find(wanted) };
    }
  }
  return undefined;
}

export const gameOf = (tournament) => (upNext(tournament)?.event ?? tournament.board.events.at(-1)).game;
