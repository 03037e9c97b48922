// The canvas's share of arena/engine/palette.py.

export const NIGHT = "#0a0e1f";
export const EDGE = "#2e3a66";
export const MIST = "#8f9cc7";
export const WHITE = "#f2f5ff";
export const GOLD = "#ffd166";
export const FIRE = "#ff8a3d";
export const FONT = "system-ui, sans-serif";

export const colourOf = (paint, players) =>
  typeof paint === "string" ? paint : (players[paint]?.colour ?? MIST);
export const solid = (colour) => colour.slice(0, "#rrggbb".length);
export const alphaOf = (colour) => parseInt(colour.slice("#rrggbb".length) || "ff", 16) / 255;
