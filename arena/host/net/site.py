"""What an HTTP port serves: the browser view, the link, and the game's own requests and WebSockets."""

import logging
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from pathlib import Path
from typing import Any, cast

from aiohttp import web

from arena import link
from arena.engine.clock import Clock
from arena.engine.reception import Reception, Request
from arena.host.net.addresses import is_loopback
from arena.host.net.connection import Greeter
from arena.host.net.connections import Connections
from arena.host.net.contact import requesting
from arena.host.net.websocket import WebConnection
from arena.store.generated import GENERATED
from arena.store.paths import ASSETS, WEB

MAX_BODY_BYTES = 64 << 10
MAX_LINK_BYTES = 128 << 10
# Nobody can register a name under these.
_PRIVATE_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost")

# Not from `mimetypes`: on Windows that reads the registry, where `.js` is often plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' ws:; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _OneLine(logging.LoggerAdapter[logging.Logger]):
    """aiohttp logs a traceback for each piece of garbage that it is sent."""

    def exception(self, msg: object, *args: object, exc_info: object = True, **_: object) -> None:
        self.warning("an HTTP request failed: %.200r", exc_info)

    def debug(self, msg: object, *args: object, **_: object) -> None:
        pass


class Site:
    def __init__(
        self,
        service: str,
        clock: Clock,
        limits: Connections | None,
        screens: Greeter,
        reception: Reception[Any] | None,
    ) -> None:
        self._service, self._clock, self._limits = service, clock, limits
        self._screens, self._reception = screens, reception
        self._server = web.Server(
            self._handle, access_log=None, auto_decompress=False, logger=_OneLine(logging.getLogger(__name__))
        )

    def __call__(self) -> WebConnection:
        return WebConnection(self._service, self._clock, self._limits, self._server)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.transport is None:
            return web.Response(status=400)
        client = cast(WebConnection, request.transport.get_protocol())
        if request.headers.get("Upgrade", "").lower() == "websocket":
            if request.path == link.PATH and _is_own_page(request):
                return await client.converse(request, self._screens, MAX_LINK_BYTES)
            if request.path != link.PATH and self._reception:
                client.is_bot = True
                return await client.converse(request, self._reception.connected)
            return web.Response(status=403)
        if request.headers.get("Expect", "").lower() == "100-continue":
            client.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        try:
            body = await request.clone(client_max_size=MAX_BODY_BYTES).read()
        except web.HTTPRequestEntityTooLarge as error:
            reason = f"a request's body may have at most {MAX_BODY_BYTES >> 10} KiB"
            client.note(reason)
            return web.json_response({"reason": reason}, status=error.status)
        return await client.respond(lambda: self._respond(request, body, client))

    def _respond(self, request: web.BaseRequest, body: bytes, client: WebConnection) -> web.Response:
        if request.method in ("GET", "HEAD") and (file := _files().get(request.path)):
            return web.Response(
                body=file.read_bytes(), headers={"Content-Type": _TYPES[file.suffix], **_PAGE_HEADERS}
            )
        if request.method in ("GET", "HEAD") and (text := GENERATED.get(request.path)):
            kind = _TYPES[Path(request.path).suffix]
            return web.Response(body=text.encode(), headers={"Content-Type": kind, **_PAGE_HEADERS})
        if self._reception is None:
            return web.Response(status=404)
        path = request.raw_path.partition("?")[0]
        requesting.set(client.launch)
        cross_site = _cross_site(request, client)
        reply = self._reception.request(
            Request(request.method, path, body, client.address, client.is_local, cross_site, client.namespace)
        )
        if reply.status >= 400 and reply.status != 404:
            client.note(f"{request.method} {path:.40} got {reply.status} {reply.json.decode():.200}")
        if not reply.json:
            return web.Response(status=reply.status)
        return web.Response(status=reply.status, body=reply.json, content_type="application/json")


@cache
def _files() -> dict[str, Path]:
    """Every path that is served, so that no request ever names a file."""
    files = {"/": WEB / "index.html"}
    for prefix, folder in (("web", WEB), ("assets", ASSETS)):
        for file in folder.rglob("*"):
            if file.suffix in _TYPES:
                files[f"/arena/{prefix}/{file.relative_to(folder).as_posix()}"] = file
    return files


def _names_another_site(request: web.BaseRequest, header: str) -> bool:
    return header in request.headers and request.headers[header].split("/")[2:3] != [request.host]


def _is_own_page(request: web.BaseRequest) -> bool:
    """Or no page at all, but a window."""
    if "Origin" not in request.headers:
        return True
    return not _names_another_site(request, "Origin") and _is_own_name(request.url.host or "")


def _cross_site(request: web.BaseRequest, client: WebConnection) -> bool:
    headers = request.headers
    if _names_another_site(request, "Origin") or _names_another_site(request, "Referer"):
        return True
    if headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        return True
    if not headers.get("User-Agent", "").startswith("Mozilla"):
        return False
    # Browsers send Sec-Fetch-Site to loopback alone, so elsewhere only our own page's Referer clears one.
    anonymous = not is_loopback(client.own_address) and "Referer" not in headers and "Origin" not in headers
    return anonymous or not _is_own_name(request.url.host or "")


def _is_own_name(name: str) -> bool:
    """Any other is a site that has pointed its own name at this machine."""
    with suppress(ValueError):
        return bool(ip_address(name))
    return "." not in name or name.endswith(_PRIVATE_DOMAINS)
