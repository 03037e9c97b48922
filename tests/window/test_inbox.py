from arena import link
from arena.engine.scene import Cue, Scene
from arena.window.inbox import MAX_CUES, Inbox


def test_a_slow_window_gets_each_channels_newest_frame_and_every_notice():
    inbox = Inbox()
    for tick in range(1000):
        for channel in ("demo:a", "demo:b"):
            inbox.put(link.Frame(channel, tick, 0.1, 0, Scene(shapes=[], cards=[]), [Cue(text=str(tick))]))
        if tick < 2:
            inbox.put(link.Notice("again"))
    *notices, first, second = inbox.take()
    assert notices == [link.Notice("again")] * 2
    assert [(frame.channel, frame.tick) for frame in (first, second)] == [("demo:a", 999), ("demo:b", 999)]
    assert [int(cue.text) for cue in first.cues] == list(range(1000 - MAX_CUES, 1000))
    assert inbox.take() == []
