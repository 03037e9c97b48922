"""A connection that never says what it is for loses its place."""

import asyncio

import aiohttp

from arena import link
from arena.games import NAMES
from arena.host.net import connections
from arena.host.options import HostOptions
from arena.lab.private_host import private_host
from tests.support.host import PATIENCE

SILENCE_SECONDS = 2


def test_only_those_who_have_no_reason_to_be_silent_are_disconnected(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", SILENCE_SECONDS)

    async def scenario(host, http):
        offset, writers = host.options.port_offset, []

        async def tcp(port, data=b""):
            reader, writer = await asyncio.open_connection("127.0.0.1", port + offset)
            writer.write(data)
            writers.append(writer)
            return reader

        async def websocket(port, path="/"):
            return await http.ws_connect(f"ws://127.0.0.1:{port + offset}{path}")

        await tcp(54321)
        await tcp(6969, b"join patient\n")
        await tcp(9090, b'{"msgType":"requestDuel","data":["patient","late"]}\n')
        sockets = [await websocket(3435), await websocket(4711), await websocket(8080, link.PATH)]
        await sockets[-1].send_json({"type": "Hello"})
        patient = len(writers) + len(sockets)

        mute = [await tcp(port) for port in (9090, 6969, 2643, 3435, 4711, 8080)]
        mute += [await tcp(9090, b"{"), await tcp(8080, b"GET / HT")]
        mute.append(await tcp(2643, b"POST /register HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"))
        mute.append(await tcp(8080, b"GET /none HTTP/1.1\r\nHost: x\r\n\r\n"))
        no_hello = await websocket(8080, link.PATH)
        for reader in mute:
            await reader.read()
        assert (await no_hello.receive()).type is aiohttp.WSMsgType.CLOSE
        assert sum(not each.closed for each in host.network.connections.open) == patient
        for writer in writers:
            writer.close()

    async def run():
        async with (
            private_host(NAMES, HostOptions(data_dir=tmp_path)) as host,
            aiohttp.ClientSession() as http,
        ):
            await asyncio.wait_for(scenario(host, http), PATIENCE)

    asyncio.run(run())
