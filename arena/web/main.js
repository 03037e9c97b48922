// Joins the parts. Each view has `show(page)`, which is called with all that is known whenever any of it changes.

import { WhatToShow, whereIs } from "./what-to-show.js";
import { Controls, SLOT } from "./input/controls.js";
import { Link } from "./link.js";
import { Speaker } from "./sound.js";
import { Bar } from "./views/bar.js";
import { Channel } from "./views/channel.js";
import { Invitation } from "./views/invitation.js";
import { Join } from "./views/join.js";
import { Lobby } from "./views/lobby.js";
import { Matches } from "./views/matches.js";
import { Notices } from "./views/notices.js";
import { PageButtons } from "./views/page-buttons.js";
import { Podium } from "./views/podium.js";
import { SeatLoss } from "./views/seat-loss.js";
import { Tournament } from "./views/tournament/tournament.js";

const REFRESH_MS = 500; // a podium gives way by the clock

function takeCodeFromAddress() {
  const address = new URL(location);
  const code = address.searchParams.get("code") ?? "";
  address.searchParams.delete("code");
  history.replaceState(null, "", address);
  return code;
}

function go(address) {
  history.pushState(null, "", address);
  refresh();
}

function refresh() {
  if (!overview || !tournament) return;
  const seat = whereIs({ overview, tournament }, (player) => player.screen === welcome.screen);
  const known = { welcome, overview, tournament, seat, route: new URLSearchParams(location.search) };
  const shown = whatToShow.choose(known);
  const page = { ...known, shown, guide: welcome.games[shown.game] };
  for (const view of views) view.show(page);
}

let welcome, overview, tournament;
const code = takeCodeFromAddress();
const link = new Link();
const whatToShow = new WhatToShow();
const speaker = new Speaker();
const notices = new Notices(link);
const join = new Join(link, code);
const ready = (entrant) => join.asGuest(() => link.send("Ready", { slot: SLOT, entrant }));
const views = [
  notices,
  new SeatLoss(notices),
  new Bar(speaker),
  new Matches(go),
  new Channel(link, speaker),
  new Lobby(),
  new Podium(),
  new Tournament(ready, go),
  new Invitation(),
  new PageButtons(notices),
  join,
  new Controls(link),
];

link.on("Connected", () => (overview = tournament = undefined)); // it may be another host's
link.on("Welcome", (message) => (welcome = message));
link.on("Overview", (message) => {
  overview = message;
  refresh();
});
link.on("Tournament", (message) => {
  tournament = message;
  refresh();
});
addEventListener("popstate", refresh);
setInterval(refresh, REFRESH_MS);
link.open(code);
