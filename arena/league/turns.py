"""Who plays whom in a party's round. It takes several turns only if controllers or room run out."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import ceil


def deal_turn(
    people: Mapping[int, Hashable], bots: Sequence[int], seats: int, most_matches: int
) -> list[list[int]]:
    """The next turn's matches, from the people, with their controllers, and the bots who have yet to play.

    Turns and matches come out about equal in size, and every match has a person in it.
    """
    if not people:
        return []
    sharers = Counter(people.values())
    turns = max(*sharers.values(), ceil((len(people) + len(bots)) / (seats * most_matches)))
    first_in_line = {controller: entrant for entrant, controller in reversed(list(people.items()))}
    # Those with the most others behind them cannot be put off.
    line = [first_in_line[controller] for controller, _ in sharers.most_common()]
    count = min(ceil(len(people) / turns), len(line))
    playing_bots = list(bots[: min(ceil(len(bots) / turns), count * (seats - 1))])
    if seats == 2 and (count + len(playing_bots)) % 2:
        count += 1  # so that nobody is left over who could have had a rival
    players = [*line[:count], *playing_bots][: seats * most_matches]
    matches = ceil(len(players) / seats)
    return [players[number::matches] for number in range(matches)]
