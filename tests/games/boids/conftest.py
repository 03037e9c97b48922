import pytest

from tests.games.boids.brains import BrainServer


@pytest.fixture
def brain():
    """Starts brain servers, and ends them with the test."""
    servers = []

    def start(*args, **options):
        servers.append(BrainServer(*args, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
