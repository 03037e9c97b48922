// Reading the host's `Tournament` message.

export const isRunning = ({ board }) => Boolean(board) && !board.over;

export const gameOf = ({ next, board }) => (next?.match ?? board.events.at(-1)).game;
