"""The roster page, against a real host."""

import pytest

from arena.link.roster import ContestantInfo, Listing
from arena.window.pages.league.roster import LIST, Roster
from arena.window.ui import PAGE


def names(window):
    return [each.name for each in window.page.listed]


def row_of(window, name):
    window.until(lambda: name in names(window))
    return LIST, names(window).index(name)


def is_here(window, name):
    return any(each.here for each in window.page.listed if each.name == name)


def orbit_bot(host, name):
    bot = host.tcp(54321)
    bot.send(f"NAME {name}")
    return bot


def type_in(window, text):
    window.type(text)
    window.keys("return")


def test_the_list_keeps_up_as_bots_come_and_go_and_the_focus_stays_with_its_own(window, host):
    window.choose_by_keys("Leaderboards", "roster")
    zed = orbit_bot(host, "zed")
    window.steer(row_of(window, "zed"), window.keys)
    abe = orbit_bot(host, "abe")
    window.until(lambda: is_here(window, "abe") and is_here(window, "zed"))
    assert window.page.focus.id == row_of(window, "zed")
    abe.close()
    window.until(lambda: "abe" not in names(window))
    assert window.page.focus.id == row_of(window, "zed")
    zed.close()


@pytest.mark.parametrize("way", ["click", "choose_by_keys", "choose_by_pad"])
def test_a_bot_is_renamed_and_then_merged_into_another(window, host, way):
    choose, old, other = getattr(window, way), f"old-{way}", f"other-{way}"
    leaver, stayer = (orbit_bot(host, name) for name in (old, other))
    choose("Leaderboards", "roster")
    row_of(window, other)
    choose(row_of(window, old), ("options", 0))
    type_in(window, other)
    window.until(lambda: other in window.notices)
    choose(row_of(window, old), ("options", 0))
    type_in(window, way)
    row_of(window, way)
    leaver.close()
    window.until(lambda: not is_here(window, way))

    choose(row_of(window, way), ("options", 1))
    assert way not in names(window) and {each.kind for each in window.page.listed} == {"bot"}
    choose(row_of(window, other))
    assert f"The name {other} stays" in window.page.options[1].detail
    choose(("options", 0))
    assert window.page.title == "Merge", "the first answer must be the harmless one"
    choose(row_of(window, other), ("options", 1))
    window.until(lambda: window.page.title == "Roster" and way not in names(window))
    assert other in names(window)
    stayer.close()


def test_the_leaderboard_shows_a_new_name_at_once(window, host):
    organiser = host.organiser()
    for slot, name in enumerate(("Winner", "Quitter")):
        organiser.tell("Sit", game="pong", slot=slot, name=name)
    organiser.tell("Start", game="pong")
    organiser.tell(
        "Watch", matches=[organiser.match("pong", lambda match: match["phase"] == "playing")["id"]]
    )
    organiser.next("Frame", lambda frame: frame["tick"] > 100)
    organiser.tell("Stand", slot=1)
    organiser.match("pong", lambda match: match["podium"])
    window.click("Leaderboards")
    leaderboards = window.page

    def rated():
        return [rating.name for rating in leaderboards.board.ratings] if leaderboards.board else []

    window.until(lambda: "Winner" in rated())
    window.click("roster")
    window.click(row_of(window, "Winner"), ("options", 0))
    type_in(window, "Champ")
    window.until(lambda: "Champ" in rated())


def test_hundreds_can_be_paged_through_and_searched_and_a_house_bot_cannot_be_chosen(window, monkeypatch):
    monkeypatch.setattr(Roster, "update", lambda *_: None)  # so that the host's own list does not come
    window.click("Leaderboards", "roster")
    crowd = [ContestantInfo(str(n), f"bot {n}", "bot", f"From 10.0.0.{n}", False, n) for n in range(1, 500)]
    window.page.hear(Listing([ContestantInfo("h", "house:hard", "house", "", True, 0), *crowd]))
    window.click((LIST, 0))
    assert window.page.title == "Roster"
    window.keys(*["page down"] * 60)
    assert window.page.focus.id == (LIST, 499)
    assert all(PAGE.contains(control.box) for control in window.page.focus.controls.values())
    window.click("find")
    type_in(window, "BOT 333")
    assert names(window) == ["bot 333"]
    window.keys("return")
    assert window.page.title == "bot 333"
