import pytest

from support.sessions import Keyboards


@pytest.fixture
async def keyboards(address):
    keyboards = Keyboards(address)
    async with keyboards.stack:
        yield keyboards
