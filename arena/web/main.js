// Joins the parts. Each view has `show(page)`, which is called with all that is known whenever any of it changes.

import { Director, whereIs } from "./director.js";
import { Controls } from "./input/controls.js";
import { Link } from "./link.js";
import { Speaker } from "./sound.js";
import { Bar } from "./views/bar.js";
import { Broadcast } from "./views/broadcast.js";
import { Invitation } from "./views/invitation.js";
import { Join } from "./views/join.js";
import { Lobby } from "./views/lobby.js";
import { Matches } from "./views/matches.js";
import { Notices } from "./views/notices.js";
import { PageButtons } from "./views/page-buttons.js";
import { Podium } from "./views/podium.js";

const REFRESH_MS = 500; // podiums and demonstrations give way by the clock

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
  if (!overview) return;
  const seat = whereIs(overview, (player) => player.screen === welcome.screen);
  const known = { welcome, overview, seat, route: new URLSearchParams(location.search) };
  const shown = director.choose(known);
  const page = { ...known, shown, guide: welcome.games[shown.game] };
  for (const view of views) view.show(page);
}

let welcome, overview;
const code = takeCodeFromAddress();
const link = new Link();
const director = new Director();
const speaker = new Speaker();
const notices = new Notices(link);
const views = [
  notices,
  new Bar(speaker),
  new Matches(go),
  new Broadcast(link, speaker),
  new Lobby(),
  new Podium(),
  new Invitation(),
  new PageButtons(notices),
  new Join(link, code),
  new Controls(link),
];

link.on("Connected", () => (overview = undefined)); // it may be another host's
link.on("Welcome", (message) => (welcome = message));
link.on("Overview", (message) => {
  overview = message;
  refresh();
});
addEventListener("popstate", refresh);
setInterval(refresh, REFRESH_MS);
link.open(code);
