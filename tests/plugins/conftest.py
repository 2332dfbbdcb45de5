"""Loading plug-ins into the test's own process, and taking them out again."""

from contextlib import ExitStack
from unittest.mock import patch

import pytest

from cardhall.engine import registry
from cardhall.language import catalogues


@pytest.fixture
def reload(home):
    """Gives a function after which the games are those that a new process would find."""
    with ExitStack() as loaded:

        def reload():
            loaded.close()
            loaded.enter_context(patch.dict(registry.GAMES))
            loaded.enter_context(patch.dict(registry._VERSIONS))
            loaded.enter_context(patch.object(catalogues, "_plug_ins", []))
            loaded.callback(catalogues._plug_in_texts.cache_clear)
            loaded.callback(registry.LEFT_OUT.clear)
            registry.load_plug_ins()

        yield reload
