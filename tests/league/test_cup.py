"""A party's turns and points."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from arena.league.cup import Cup
from arena.league.plan import Entrant, PartyRound, Plan, Source
from arena.league.turns import deal_turn


def cup(kinds, rounds, games=5):
    """Each round is {seats: ranks}."""
    entrants = [Entrant(str(number), {"pong": Source(kind)}) for number, kind in enumerate(kinds)]
    played = tuple(PartyRound("pong", "", groups=tuple(each), over=True) for each in rounds)
    plan = Plan(name="cup", format="party", levels={}, entrants=entrants, games=games, rounds=played)
    empty = Cup(plan, {})
    keys = ((match, each) for number, each in enumerate(rounds) for match in empty.matches(number))
    return Cup(plan, {match.key: each[match.seats] for match, each in keys})


@given(
    st.lists(st.integers(0, 15), min_size=1, max_size=16), st.integers(0, 8), st.sampled_from([2, 4, 8, 24])
)
def test_everyone_plays_once_in_the_fewest_turns_and_no_controller_is_needed_twice(controllers, bots, seats):
    people, waiting_bots, turns = dict(enumerate(controllers)), list(range(100, 100 + bots)), 0
    while people:
        matches, turns = deal_turn(people, waiting_bots, seats, 9), turns + 1
        used = [people[each] for match in matches for each in match if each < 100]
        assert len(used) == len(set(used)) and 1 <= len(matches) <= 9
        assert all(len(match) <= seats and min(match) < 100 for match in matches)
        assert sum(len(match) == 1 for match in matches) <= 1
        for entrant in (each for match in matches for each in match):
            people.pop(entrant) if entrant < 100 else waiting_bots.remove(entrant)
    is_crowded = len(controllers) + bots > 9 * seats
    assert turns == max(*Counter(controllers).values(), 1 + is_crowded)
    assert not waiting_bots or bots > len(controllers) * (seats - 1) / 2


def test_sixteen_people_play_pong_at_once():
    assert [len(match) for match in deal_turn({n: n for n in range(16)}, [], 2, 9)] == [2] * 8


def test_a_win_is_worth_the_same_in_a_match_of_any_size_and_the_final_is_worth_double():
    played = cup(["person"] * 5, [{(0, 1): (1, 2), (2, 3, 4): (1, 2, None)}, {(0, 1, 2): (1, 1, 3)}], games=2)
    assert played.gains(0) == {0: 10, 1: 2, 2: 10, 3: 6, 4: 0}
    assert played.gains(1) == {0: 16, 1: 16, 2: 4}
    assert played.is_over


def test_a_tie_goes_to_the_better_in_the_latest_round():
    standings = cup(["person"] * 2, [{(0, 1): (1, 2)}, {(0, 1): (2, 1)}]).standings([0, 1])
    assert [(row.entrant, row.rank, row.points) for row in standings] == [(1, 1, 12), (0, 2, 12)]


def test_the_tally_counts_matches_in_which_people_met_bots():
    kinds = ["person", "person", "connected", "house"]
    assert cup(kinds, [{(0, 3): (1, 2)}]).tally() is None
    rounds = [{(0, 1, 2): (3, 1, 2)}, {(0, 2): (2, 1)}, {(0, 2): (1, 1)}, {(1, 2): (1, None)}]
    assert cup(kinds, rounds).tally() == (2, 1)


def test_a_cups_length_changes_no_points_that_it_has_given():
    two_played = [{(0, 1): (1, 2)}] * 2
    assert [cup(["person"] * 2, two_played).length_for(wanted) for wanted in (1, 3, 9)] == [3, 3, 9]
    assert cup(["person"] * 2, two_played, games=2).length_for(9) == 2
