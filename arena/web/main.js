// Joins the parts. Each view has `show(page)`, which is called with all that is known whenever any of it changes.

import { WhatToShow, whereIs } from "./what-to-show.js";
import { Controls, SLOT } from "./input/controls.js";
import { LastResult } from "./last-result.js";
import { Link } from "./link.js";
import { Speaker } from "./sound.js";
import { Bar } from "./views/bar.js";
import { Briefing } from "./views/briefing.js";
import { Channel } from "./views/channel.js";
import { Invitation } from "./views/invitation.js";
import { Join } from "./views/join.js";
import { Leave } from "./views/leave.js";
import { Lobby } from "./views/lobby.js";
import { Matches } from "./views/matches.js";
import { Notices } from "./views/notices.js";
import { PageButtons } from "./views/page-buttons.js";
import { Party } from "./views/party/party.js";
import { Podium } from "./views/podium.js";
import { Ready } from "./views/ready.js";
import { Tournament } from "./views/tournament/tournament.js";
import { WorldSwitch } from "./views/world-switch.js";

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
  if (!overview || !tournament || !party) return;
  const isMine = (player) => player.screen === welcome.screen;
  const seat = whereIs({ overview, tournament }, isMine);
  const isElsewhere = seat && !seat.match?.in_party;
  const member = isElsewhere ? undefined : party.members.find(({ player }) => isMine(player));
  const me = (seat ?? member)?.player;
  if (link.isOpen) link.noteSeat(Boolean(me));
  const known = {
    ...{ welcome, overview, tournament, party, seat, member, me },
    ...worldSwitch.choose(me),
    result: lastResult.of({ overview, welcome }),
    route: new URLSearchParams(location.search),
  };
  const shown = whatToShow.choose(known);
  const page = { ...known, shown, guide: welcome.games[shown.game] };
  for (const view of views) view.show(page);
}

let welcome, overview, tournament, party;
const code = takeCodeFromAddress();
const link = new Link();
const whatToShow = new WhatToShow();
const lastResult = new LastResult();
const worldSwitch = new WorldSwitch(refresh);
const speaker = new Speaker();
const notices = new Notices(link);
const join = new Join(link, code);
const ready = (entrant) => join.asGuest(() => link.send("Ready", { slot: SLOT, entrant }));
const views = [
  notices,
  new Leave(link, notices),
  worldSwitch,
  new Bar(speaker),
  new Matches(go),
  new Channel(link, speaker),
  new Lobby(),
  new Podium(),
  new Briefing(link),
  new Ready(link),
  new Party(link),
  new Tournament(ready, go),
  new Invitation(),
  new PageButtons(notices),
  join,
  new Controls(link),
];

link.on("Connected", () => (overview = tournament = party = undefined)); // it may be another host's
link.on("Welcome", (message) => (welcome = message));
link.on("Overview", (message) => {
  overview = message;
  refresh();
});
link.on("Tournament", (message) => {
  tournament = message;
  refresh();
});
link.on("Party", (message) => {
  party = message;
  refresh();
});
addEventListener("popstate", refresh);
setInterval(refresh, REFRESH_MS);
link.open(!location.search); // an address that asks for something to watch leaves the seat where it is
