"""Hosts that announce themselves on the LAN. Needs no display."""

import threading
from dataclasses import dataclass

from arena import link
from arena.engine.text import printable

MAX_HOSTS = 64
MAX_HOST_NAME_LENGTH = 64


@dataclass(frozen=True, order=True)
class FoundHost:
    name: str
    address: str  # HOST:PORT


class Discovery:
    """Looks from when it is made until it is closed, on a thread of its own."""

    def __init__(self) -> None:
        self.problem = ""
        self._found: dict[str, FoundHost] = {}
        self._closing = threading.Event()
        threading.Thread(target=self._browse, name="discovery", daemon=True).start()

    @property
    def hosts(self) -> list[FoundHost]:
        return sorted(self._found.copy().values())

    def close(self) -> None:
        self._closing.set()

    def _browse(self) -> None:
        from zeroconf import IPVersion, ServiceBrowser, ServiceStateChange, Zeroconf

        def changed(
            zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
        ) -> None:
            if state_change is ServiceStateChange.Removed:
                self._found.pop(name, None)
            elif len(self._found) < MAX_HOSTS and (info := zeroconf.get_service_info(service_type, name)):
                title = printable(info.decoded_properties.get("name") or name, MAX_HOST_NAME_LENGTH)
                for address in info.parsed_addresses(IPVersion.V4Only)[:1]:
                    self._found[name] = FoundHost(title, f"{address}:{info.port}")

        try:
            with Zeroconf() as zeroconf, ServiceBrowser(zeroconf, link.SERVICE, handlers=[changed]):
                self._closing.wait()
        except (OSError, RuntimeError) as error:
            self.problem = f"Arena cannot search this network ({error}). Type the host's address instead."
