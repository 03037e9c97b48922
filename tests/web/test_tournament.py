import pytest
from playwright.sync_api import expect

from arena.games import NAMES
from tests.web.tabs import LAPTOP, PHONE, expect_channel, leave

PERSON = {"kind": "person"}
MARKUP = "<img src=x>"


@pytest.fixture
def begin(party, request):
    def start(form, sources, games=("pong",), **plan):
        entrants = [{"name": name, "sources": dict.fromkeys(games, each)} for name, each in sources.items()]
        levels = dict.fromkeys(games, "")
        plan |= {"name": request.node.name[-50:], "format": form, "levels": levels, "entrants": entrants}
        party.organiser.tell("BeginTournament", plan={"patience": 600} | plan)

    yield start
    party.organiser.tell("CloseTournament")


def people(count):
    return {f"P{number}": PERSON for number in range(count)}


def test_a_guest_answers_to_their_name_plays_and_comes_back_to_the_champion(party, tabs, begin):
    begin("knockout", {MARKUP: PERSON, "Bo": PERSON}, ["bomber"])
    page = tabs.open(party.host, device=PHONE)
    expect(page.get_by_role("timer")).to_contain_text("Forfeit in9:")
    page.get_by_role("button", name=MARKUP).tap()
    page.keyboard.type(f"{party.code}\n")
    expect(page.locator(".chip", has_text=MARKUP)).to_contain_text("You\u2019re ready")

    party.organiser.tell("Ready", slot=0, entrant=1)
    match = party.organiser.match("bomber", lambda match: match["phase"] == "countdown")
    expect_channel(page, f"match:{match['id']}")
    expect(page.locator("#stick")).to_be_visible()
    party.organiser.tell("Stand", slot=0)
    expect(page.locator("#champion .winners")).to_have_text(MARKUP)
    expect(page.locator("#notice")).to_be_empty()


def test_a_guest_who_is_ready_is_in_no_lobby_and_can_take_it_back(party, tabs, begin):
    begin("knockout", {"Uma": PERSON, "Val": PERSON})
    page = tabs.open(party.host, f"/?code={party.code}")
    page.get_by_role("button", name="Uma").click()
    expect(page.locator(".chip", has_text="Uma")).to_contain_text("You\u2019re ready")
    assert party.lobby("pong")["players"] == []
    leave(page)
    expect(page.get_by_role("button", name="Uma")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()

    page.get_by_role("button", name="Val").click()
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    party.organiser.tell("CloseTournament")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()


def test_a_watcher_follows_a_seen_game_unless_they_chose_the_board(party, tabs, begin):
    begin("round-robin", {"Ann": PERSON, "Bo": PERSON, "Cy": PERSON})
    page = tabs.open(party.host, f"/?code={party.code}")
    expect(page.locator("#up-next button .name")).to_have_text(["Bo", "Cy"])
    expect(page.locator("#join")).to_be_hidden()
    for slot in (1, 2):
        party.organiser.tell("Ready", slot=slot, entrant=slot)
    match = party.organiser.next("Tournament", lambda news: news["match"])["match"]
    expect_channel(page, f"match:{match}")
    page.locator("#list").click()
    page.locator("[href='/?board']").click()
    expect(page.locator("#up-next h3")).to_have_text("Playing now")

    party.organiser.tell("CorrectGame", key="pong/0/1-2/0", ranks=[2, 1])
    expect(page.locator(".standings .name")).to_have_text(["Cy", "Ann", "Bo"])
    party.organiser.tell("CloseTournament")
    expect(page.locator("#tournament")).to_be_hidden()


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_largest_bracket_keeps_the_next_bout_in_view(party, tabs, begin, device):
    begin("knockout", people(64))
    page = tabs.open(party.host, device=device)
    expect(page.locator(".bout")).to_have_count(63)
    party.organiser.tell("CorrectGame", key="pong/0/0-63/0", ranks=[1, None])
    expect(page.locator("[data-fate=out]")).to_have_text("P63forfeit")
    expect(page.locator(".bout[data-next=true] .name")).to_have_text(["P31", "P32"])
    expect(page.locator(".bout[data-next=true]")).to_be_in_viewport(ratio=0.99)


def test_a_pentathlon_has_a_cup_and_a_draw_for_each_game(party, tabs, begin):
    begin("pentathlon", people(2), NAMES)
    page = tabs.open(party.host)
    key = party.organiser.next("Tournament", lambda news: news["up_next"])["up_next"]
    party.organiser.tell("CorrectGame", key=key, ranks=[1, 2])
    expect(page.locator(".cup td.points")).to_have_text(["1", "0"])
    page.locator("#events").get_by_label("Orbit").click()
    expect(page.locator(".heats .entrant")).to_have_count(2)
