"""Questions that several flows ask."""

from typing import Any

from ....engine.game import LEVELS, Options, Refused
from ....protocol.errors import BadRequest
from ....protocol.text import check_name, name_key
from ...games import FACES
from ...games.words import Words
from ..frontend import Choice, Frontend

LEVEL_NOTES = ("for beginners", "a fair match", "hard to beat")
BOT_LEVELS = [
    Choice(level, f"{level.capitalize()} bot", level, note)
    for level, note in zip(LEVELS, LEVEL_NOTES, strict=True)
]


async def ask_name(
    frontend: Frontend,
    question: str = "What is your name?",
    default: str = "",
    problem: str = "",
    taken: tuple[str, ...] = (),
) -> str | None:
    """Once there are two names `taken`, none at all is an answer too."""
    while (name := await frontend.ask(question, default, problem)) is not None:
        if len(taken) > 1 and not name.strip():
            return ""
        try:
            if name_key(name) not in map(name_key, taken):
                return check_name(name)
            problem = "Each player needs a name of their own."
        except BadRequest as refusal:
            problem = refusal.message
    return None


async def choose_game(frontend: Frontend, assumed: bool = False) -> type[Words] | None:
    choices = [
        Choice(name, str(face.words.game.title), face.words, face.words.aim)
        for name, face in FACES.items()
    ]
    return await frontend.pick(
        "Which game?", choices, assumed=choices[0].value if assumed else None
    )


async def choose_value(
    frontend: Frontend, words: type[Words], option: str, current: Any = None
) -> Any:
    setting = words.offered[option]
    choices = [Choice(str(v), str(v).capitalize(), v, note) for v, note in setting.values.items()]
    numbers = not isinstance(choices[0].value, str)
    if numbers:
        choices.append(Choice("other", "Another number", ...))
    other = ... if numbers else None
    value = await frontend.pick(setting.label, choices, marked=current, any_number=other)
    problem = ""
    while (
        value is ... and (text := await frontend.ask(f"{setting.label}:", "", problem)) is not None
    ):
        try:
            return words.game.fill_options({option: _number(text)})[option]
        except Refused as refusal:
            problem = refusal.message
    return None if value is ... else value


async def edit_options(
    frontend: Frontend, words: type[Words], given: Options, done: str, lockable: bool = False
) -> tuple[Options, str | None] | None:
    """Let the player change the options, and set a password if `lockable`, until they are done."""
    game, password, marked, problem = words.game, None, "done", ""
    while True:
        options = game.fill_options(given)
        choices = [Choice("done", done, "done")]
        for name, (label, values) in words.offered.items():
            value = options[name]
            choices.append(Choice(name, f"{label}: {value}", name, values.get(value, "")))
        if lockable:
            choices.append(Choice("password", f"Password: {'set' if password else 'none'}", "lock"))
        marked = await frontend.pick(
            str(game.title), choices, marked=marked, problem=problem, assumed="done"
        )
        problem = ""
        if marked in ("done", None):
            return (given, password) if marked else None
        if marked == "lock":
            typed = await frontend.ask("A password for the room (or none):", secret=True)
            password = password if typed is None else typed or None
        elif (value := await choose_value(frontend, words, marked, options[marked])) is not None:
            try:
                given = with_option(words, given, marked, value)
            except Refused as refusal:
                problem = refusal.message


def with_option(words: type[Words], given: Options, name: str, value: Any) -> Options:
    """Change one option, and let go of others whose defaults follow from it."""
    fill = words.game.fill_options
    before, after = fill({name: fill(given)[name]}), fill({name: value})
    kept = {key: old for key, old in given.items() if before[key] == after[key]}
    fill(changed := {**kept, name: value})
    return changed


def _number(text: str) -> float | str:
    try:
        number = float(text.strip().removesuffix("s").replace(",", "."))
    except ValueError:
        return text
    return int(number) if number.is_integer() else number
