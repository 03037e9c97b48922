"""Hosts that announce themselves on the LAN. Needs no display."""

import threading
from dataclasses import dataclass

from arena import link
from arena.engine.text import printable

MAX_HOSTS = 64
MAX_HOST_NAME_LENGTH = 64
_RECHECK_SECONDS = 1.0


@dataclass(frozen=True, order=True)
class FoundHost:
    name: str
    address: str  # HOST:PORT


class Discovery:
    """Looks from when it is made until it is closed, on a thread of its own."""

    def __init__(self) -> None:
        self.problem = ""
        self._names: set[str] = set()  # announced, and not withdrawn
        self._found: dict[str, FoundHost] = {}
        self._closing = threading.Event()
        threading.Thread(target=self._browse, name="discovery", daemon=True).start()

    @property
    def hosts(self) -> list[FoundHost]:
        # A look-up can end after its host's goodbye.
        return sorted(host for name, host in self._found.copy().items() if name in self._names)

    def close(self) -> None:
        self._closing.set()

    def _browse(self) -> None:
        from zeroconf import IPVersion, ServiceBrowser, ServiceStateChange, Zeroconf

        def look_up(name: str) -> None:
            info = zeroconf.get_service_info(link.SERVICE, name)
            if info and (addresses := info.parsed_addresses(IPVersion.V4Only)):
                title = printable(info.decoded_properties.get("name") or name, MAX_HOST_NAME_LENGTH)
                self._found[name] = FoundHost(title, f"{addresses[0]}:{info.port}")
            else:
                self._found.pop(name, None)

        def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                self._names.discard(name)
                self._found.pop(name, None)
            elif len(self._names) < MAX_HOSTS:
                self._names.add(name)
                look_up(name)

        try:
            with Zeroconf() as zeroconf, ServiceBrowser(zeroconf, link.SERVICE, handlers=[changed]):
                # A goodbye can be lost, and a host that crashes sends none.
                while not self._closing.wait(_RECHECK_SECONDS):
                    for name in self._names.copy():
                        look_up(name)
        except (OSError, RuntimeError) as error:
            self.problem = f"Arena cannot search this network ({error}). Type the host's address instead."
