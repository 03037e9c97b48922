import gzip
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.host import Host

settings.register_profile(
    "arena", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("arena")


@pytest.fixture
def serve(tmp_path):
    """Starts `arena serve` processes with the given options, and ends them with the test."""
    hosts = []

    def start(*options, offset=None):
        hosts.append(Host(tmp_path, *options, offset=offset))
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()
    for host in hosts:
        assert "\nTraceback" not in host.log  # a bot's own is indented


@pytest.fixture
def reference():
    """Reads the original servers' recordings that match a pattern: {file name: its JSON lines}."""
    folder = os.environ.get("ARENA_REFERENCE_DIR")
    if not folder:
        pytest.skip("ARENA_REFERENCE_DIR is not set")

    def read(pattern):
        recordings = {}
        for path in sorted(Path(folder).glob(pattern)):
            text = gzip.decompress(path.read_bytes()).decode()
            lines = text.splitlines() if ".jsonl" in path.suffixes else [text]
            recordings[path.name] = [json.loads(line) for line in lines]
        assert recordings, f"nothing matches {pattern} in {folder}"
        return recordings

    return read
