"""docs/making-a-game.md builds the example, and its reference has every public name of the kit."""

import re
from textwrap import indent

import pytest

from cardhall.engine import kit
from cardhall.engine.plugins.check import check_game
from cardhall.engine.plugins.loading import file_source, load_games
from support.plug_ins import EXAMPLE, install, tiny

TUTORIAL = (EXAMPLE.parents[2] / "docs/making-a-game.md").read_text("utf-8")
STEPS = re.findall(r"(?s)```python\n(.*?)```", TUTORIAL)


def test_the_steps_add_up_to_the_example():
    assert "\n".join(STEPS) == EXAMPLE.read_text("utf-8")


@pytest.mark.long(but=[2])
@pytest.mark.parametrize("steps", [3, 4, 5])
def test_it_is_a_sound_game_from_the_third_step_on(home, steps):
    (rules,) = load_games(file_source(install(home, "\n".join(STEPS[:steps]))))
    assert check_game(rules, [1] if steps == 5 else range(5)) is None


def test_the_recipe_for_tricks_is_a_sound_game(home):
    recipe = re.search(r"(?s)### Tricks.*?```py\n(.*?)```", TUTORIAL)[1]
    (rules,) = load_games(file_source(install(home, tiny(new=indent(recipe, "    ")))))
    assert check_game(rules, [1]) is None


def test_the_reference_has_every_name():
    reference = TUTORIAL.partition("\n## Reference")[2]
    members = {*vars(kit.CardGame), *kit.CardGame.__annotations__}
    public = {*kit.__all__, *(name for name in members if not name.startswith("_"))}
    assert public <= {*re.findall(r"`(?:self\.)?(\w+)", reference)}
