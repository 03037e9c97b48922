import asyncio
import socket

from arena.host.clock import real_clock
from arena.host.net.dial import DialledServer


def test_a_server_that_has_gone_is_reported_once():
    async def call_thrice(port):
        server, replies = DialledServer("boids", real_clock(), "127.0.0.1", port, None), asyncio.Queue()
        for _ in range(3):
            server.call("POST", "/brain", b"{}", replies.put_nowait)
            assert await replies.get() is None
        server.close("")
        await server.wait_closed()
        return list(server.problems)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        problems = asyncio.run(call_thrice(deaf.getsockname()[1]))
    assert problems == ["POST /brain failed: nothing answers at its address"]
