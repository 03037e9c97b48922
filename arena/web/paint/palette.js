// The colours of arena/engine/palette.py, and what the canvas does with them.

import { MIST } from "../generated/palette.js";

export * from "../generated/palette.js";
export const FONT = "system-ui, sans-serif";

export const colourOf = (paint, players) =>
  typeof paint === "string" ? paint : (players[paint]?.colour ?? MIST);
export const solid = (colour) => colour.slice(0, "#rrggbb".length);
export const alphaOf = (colour) => parseInt(colour.slice("#rrggbb".length) || "ff", 16) / 255;
