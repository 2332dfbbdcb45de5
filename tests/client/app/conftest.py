import pytest

from support.sessions import Keyboards


@pytest.fixture
async def keyboards(address):
    made = Keyboards(address)
    async with made.stack:
        yield made
