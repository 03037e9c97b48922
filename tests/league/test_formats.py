from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.league import formats
from arena.league.plan import MAX_ENTRANTS, Entrant, Plan, Source
from arena.league.results import Progress
from arena.league.scoreboard import Scoreboard

FORMATS = ("round-robin", "knockout", "heats", "pentathlon")
SEATS = {"duel": range(2, 3), "trio": range(2, 4), "crowd": range(1, 11)}


def plan_of(form, count, games=1, game="crowd"):
    levels = dict.fromkeys(SEATS if form == "pentathlon" else [game], "")
    entrants = [Entrant(f"E{n}", dict.fromkeys(levels, Source("person"))) for n in range(count)]
    return Plan(name="t", format=form, levels=levels, entrants=entrants, games=games)


def play(plan, decide, results=None, disqualified=()):
    results = {} if results is None else results
    while pending := list(formats.unplayed(board := formats.board(plan, SEATS, results, disqualified))):
        assert not board.over
        results |= {match.key: decide(match.seats) for _, match in pending}
    assert board.over
    return board


def favourite(seats):
    return tuple(sorted(seats).index(entrant) + 1 for entrant in seats)


def order(board):
    return [row.entrant for row in board.standings]


@pytest.mark.parametrize("form", FORMATS)
def test_the_best_entrant_is_the_sole_champion_of_a_field_of_any_size(form):
    for count in range(2, MAX_ENTRANTS + 1):
        board = play(plan_of(form, count), favourite)
        assert [row.entrant for row in board.standings if row.rank == 1] == [0]
        assert sorted(order(board)) == list(range(count))


@settings(max_examples=40)
@given(
    st.sampled_from(FORMATS),
    st.integers(2, MAX_ENTRANTS),
    st.integers(1, 3),
    st.sampled_from(["trio", "crowd"]),
    st.integers(),
)
def test_any_results_end_in_full_standings(form, count, games, game, seed):
    dice, barred = Random(seed), set(Random(seed).sample(range(count), seed % 2))
    board = play(
        plan_of(form, count, games, game),
        lambda seats: tuple(dice.choice([1, 1, 2, None]) for _ in seats),
        None,
        barred,
    )
    played = [match for _, match in formats.matches(board)]
    assert len({match.key for match in played}) == len(played)
    assert all(2 <= len(set(each.seats)) == len(each.seats) <= SEATS[each.game][-1] for each in played)
    ranks = [row.rank for row in board.standings]
    assert ranks == sorted(ranks) and all(rank == ranks.index(rank) + 1 for rank in ranks)
    assert set(order(board)[count - len(barred) :]) == barred


@given(st.integers(2, MAX_ENTRANTS), st.integers(1, 4))
@settings(max_examples=20)
def test_a_round_robin_gives_everyone_the_same_rivals_and_seats(count, games):
    board = play(plan_of("round-robin", count, games), favourite)
    played = [match for _, match in formats.matches(board)]
    assert Counter(tuple(sorted(each.seats)) for each in played) == dict.fromkeys(
        combinations(range(count), 2), games
    )
    first_seats = Counter(each.seats[0] for each in played)
    assert all(abs(2 * first_seats[entrant] - games * (count - 1)) <= 1 for entrant in range(count))
    for each in board.events[0].rounds:
        assert max(Counter(entrant for bout in each.bouts for entrant in bout.entrants).values()) == 1


def test_a_round_robin_tie_goes_to_whoever_beat_the_other():
    beats = {(0, 2), (0, 3), (1, 0), (1, 2), (2, 3), (3, 1)}
    board = play(plan_of("round-robin", 4), lambda seats: (1, 2) if seats in beats else (2, 1))
    assert [(row.entrant, row.rank, row.points) for row in board.standings] == [
        (1, 1, 2),
        (0, 2, 2),
        (2, 3, 1),
        (3, 4, 1),
    ]


def test_disqualifying_from_a_round_robin_gives_its_games_to_its_rivals():
    results = {}
    play(plan_of("round-robin", 3), favourite, results)
    board = play(plan_of("round-robin", 3), None, results, {0})
    assert [(row.entrant, row.points) for row in board.standings] == [(1, 2), (2, 1), (0, 0)]


@pytest.mark.parametrize("count", range(2, MAX_ENTRANTS + 1, 3))
def test_a_knockout_gives_the_byes_to_the_top_seeds_and_keeps_the_best_two_apart(count):
    rounds = play(plan_of("knockout", count), favourite).events[0].rounds
    byes = sorted(bout.entrants[0] for bout in rounds[0].bouts if len(bout.entrants) == 1)
    assert byes == list(range((1 << (count - 1).bit_length()) - count))
    assert (rounds[-1].title, rounds[-1].bouts[0].entrants) == ("Final", [0, 1])


@pytest.mark.parametrize(
    ("winners", "champion"),
    [([1, 1], 1), ([1, 0, 0], 0), ([1, 0, None, 1], 1), ([None] * 5, 0)],
)
def test_best_of_three_stops_when_decided_and_a_tie_gets_two_more_games(winners, champion):
    script = iter(winners)

    def decide(seats):
        winner = next(script)
        return tuple(1 if winner in (None, entrant) else 2 for entrant in seats)

    assert order(play(plan_of("knockout", 2, games=3), decide))[0] == champion
    assert list(script) == []


def test_correcting_an_early_result_reopens_what_followed_from_it():
    plan, results = plan_of("knockout", 4), {}
    semi_final = play(plan, favourite, results).events[0].rounds[0].bouts[0].matches[0]
    results[semi_final.key] = semi_final.ranks[::-1]
    assert [
        sorted(match.seats) for _, match in formats.unplayed(formats.board(plan, SEATS, results, ()))
    ] == [[1, 3]]


def test_heats_are_evenly_seeded_and_their_best_meet_in_a_final():
    heats, final = play(plan_of("heats", 12), favourite).events[0].rounds
    assert [bout.entrants for bout in heats.bouts] == [[0, 3, 4, 7, 8, 11], [1, 2, 5, 6, 9, 10]]
    assert sorted(final.bouts[0].entrants) == list(range(8))


def test_the_cup_gives_a_point_for_each_team_beaten_in_each_game():
    assert [row.points for row in play(plan_of("pentathlon", 2), favourite).standings] == [len(SEATS), 0]


def test_heats_need_more_than_two_seats():
    with pytest.raises(Refusal, match="at least 3 seats"):
        formats.check(plan_of("heats", 4, game="duel"), {"duel": SEATS["duel"]})


def test_a_round_robin_too_large_to_show_is_refused():
    seats = {"crowd": SEATS["crowd"]}
    formats.check(plan_of("round-robin", MAX_ENTRANTS, games=2), seats)
    with pytest.raises(Refusal, match="6,048 games"):
        formats.check(plan_of("round-robin", MAX_ENTRANTS, games=3), seats)


@pytest.mark.parametrize("form", FORMATS)
def test_a_seed_is_shared_only_by_a_pairing_with_its_seats_swapped(form):
    plan, by_seed = plan_of(form, 12, games=4), {}
    for _, match in formats.matches(play(plan, favourite)):
        by_seed.setdefault(formats.seed_of(plan, match), []).append(match.seats)
        assert formats.seed_of(replace(plan, seed="2"), match) not in by_seed
    assert all(seats[1:] in ([], [seats[0][::-1]]) for seats in by_seed.values())
    assert form != "round-robin" or {len(seats) for seats in by_seed.values()} == {2}


@settings(max_examples=30)
@given(st.sampled_from(FORMATS), st.integers(2, 12), st.integers(1, 3), st.integers())
def test_a_scoreboard_shows_what_its_results_give_afresh(form, count, games, seed):
    dice, plan, results = Random(seed), plan_of(form, count, games, "trio"), {}
    scoreboard = Scoreboard(Progress(plan), SEATS)
    for _ in range(60):
        choices = list(formats.unplayed(scoreboard.board))[:1] if dice.random() < 0.8 else []
        _, match = dice.choice(choices or list(formats.matches(scoreboard.board)))
        if dice.random() < 0.1:
            scoreboard.disqualify(dice.randrange(count), dice.random() < 0.5)
        else:
            ranks = tuple(dice.choice([1, 2, None]) for _ in match.seats) if dice.random() < 0.9 else None
            results[match.key] = ranks
            scoreboard.note(match, ranks)
        assert scoreboard.board == formats.board(plan, SEATS, results, scoreboard.disqualified)


def test_a_result_has_only_its_own_bout_worked_out_again():
    scoreboard = Scoreboard(Progress(plan_of("round-robin", MAX_ENTRANTS)), SEATS)
    before = list(formats.matches(scoreboard.board))
    scoreboard.note(before[0][1], (1, 2))
    after = formats.matches(scoreboard.board)
    assert sum(old is not new for (old, _), (new, _) in zip(before, after, strict=True)) == 1
