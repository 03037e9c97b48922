import asyncio
from types import SimpleNamespace

from arena.host import floor


def test_memory_is_released_only_once_no_match_is_in_play(monkeypatch):
    monkeypatch.setattr(floor, "_LULL_SECONDS", 0)
    releases = []
    monkeypatch.setattr(floor, "release_memory", lambda: releases.append([each.over for each in tables]))
    tables = [SimpleNamespace(id=n, over=False, channel=SimpleNamespace(watchers=())) for n in range(2)]

    async def end_one_by_one():
        room = floor.Floor(lambda: None)
        for table in tables:
            room.add(table)
        for table in tables:
            table.over = True
            room.retire(table)
            await asyncio.sleep(0)

    asyncio.run(end_one_by_one())
    assert releases == [[True, True]]
