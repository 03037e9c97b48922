"""Lets other PCs find this host."""

import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from arena import link

_FRESH_SECONDS = 10  # then a guest asks again, and so learns if this host has gone


@asynccontextmanager
async def announced(addresses: list[str], port: int) -> AsyncIterator[None]:
    label = f"arena-{secrets.token_hex(4)}"
    service = ServiceInfo(
        link.SERVICE,
        f"{label}.{link.SERVICE}",
        port,
        properties={"name": socket.gethostname()},
        server=f"{label}.local.",
        parsed_addresses=addresses,
        host_ttl=_FRESH_SECONDS,
    )
    async with AsyncZeroconf(interfaces=addresses) as zeroconf:
        await zeroconf.async_register_service(service, cooperating_responders=True)
        yield
