"""Replaying finished games from their moves, for replays, reviews and reports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...engine.game import Game, Mover, Options, Round
from ...engine.kit.kit_game import KitGame
from ...engine.kit.types import Table
from ...engine.registry import require_rules
from ...engine.replay import replay_moves
from ...language import tr
from ...protocol.deal import derive_seed
from ...protocol.messages import Record, ReplayStep, WrongAnswer
from ..games.presenter import Formatter
from ..games.registry import OWN_PRESENTERS, PRESENTERS, Presenters
from ..games.table.wording import news, table_lines


class DescribedStep(NamedTuple):
    """One step of a replay: what has just happened, and then the table with all cards shown."""

    happened: list[str]
    table: list[str]


def deal_again(record: Record) -> Game:
    """Deal a recorded game again from its seed, and return it before its first move."""
    game = require_rules(record["game"], record["rules"])
    seed = derive_seed(record["secret"], record["salts"])
    return game(seed, len(record["players"]), record["options"])


def replay_rounds(record: Record) -> list[Round]:
    game = deal_again(record)
    return list(game.rounds(replay_moves(game, record["moves"])))


def describe_record(record: Record, symbols: bool) -> list[DescribedStep]:
    formatter = Formatter([player["name"] for player in record["players"]], None, symbols)
    return describe_moves(
        deal_again(record),
        record["options"],
        record["moves"],
        record["wrong_answers"],
        formatter,
        tr("The game was abandoned here."),
    )


def needs_halls_steps(record: Record, games: Presenters) -> bool:
    """A hall's game of the kit is replayed by that hall, since this client may not have it."""
    return games is not PRESENTERS and record["game"] in games.keys() - OWN_PRESENTERS


def describe_steps(
    record: Record, steps: list[ReplayStep], games: Presenters, symbols: bool
) -> list[DescribedStep]:
    formatter = Formatter([player["name"] for player in record["players"]], None, symbols)
    tables = ((step["by"], step["at"], step["table"]) for step in steps if "table" in step)
    described = [*_describe_tables(tables, formatter)]
    result = record["result"]
    outcome = games[record["game"]].outcome(result, formatter) if result else ""
    described[-1].happened.append(outcome or tr("The game was abandoned here."))
    return described


def describe_moves(
    game: Game,
    options: Options,
    moves: Iterable[Mapping[str, Any]],
    wrong_answers: Sequence[WrongAnswer],
    formatter: Formatter,
    unfinished: str,
) -> list[DescribedStep]:
    """Play `moves` on a newly dealt game, and return a step for each that has something to show.

    If the moves do not finish the game, the last line is `unfinished`.
    """
    if isinstance(game, KitGame):
        steps = [*_describe_tables(_replay_tables(game, moves, formatter.names), formatter)]
    else:
        steps = _describe_events(game, options, moves, wrong_answers, formatter)
    outcome = game.result and PRESENTERS[game.name].outcome(game.result, formatter)
    steps[-1].happened.append(outcome or unfinished)
    return steps


def _replay_tables(
    game: KitGame, moves: Iterable[Mapping[str, Any]], names: list[str]
) -> Iterator[tuple[str | None, float, Table]]:
    yield None, 0, game.table(None, names, with_news=True, all_open=True)
    for move in replay_moves(game, moves):
        yield move.by, move.at, game.table(None, names, with_news=True, all_open=True)


def _describe_tables(
    tables: Iterable[tuple[str | None, float, Table]], formatter: Formatter
) -> Iterator[DescribedStep]:
    """Each table comes with who moved, and when. Each of its stills is a step of its own."""
    for by, at, table in tables:
        for number, still in enumerate([*table["stills"], table]):
            lines = news(still, formatter)
            if by is None and number == 0:
                lines.insert(0, tr("The game starts"))
            elif lines and number == 0:
                first = _add_mover(lines[0], "stand_in") if by == "stand_in" else lines[0]
                lines[0] = f"{formatter.notation.duration(at)} {first}"
            elif not lines and number and "points" in table["stills"][number - 1]:
                lines = [still["heading"]] if table["waiting"] else []
            if lines:
                yield DescribedStep(lines, table_lines(still, None, formatter))


def _describe_events(
    game: Game,
    options: Options,
    moves: Iterable[Mapping[str, Any]],
    wrong_answers: Sequence[WrongAnswer],
    formatter: Formatter,
) -> list[DescribedStep]:
    presenter = PRESENTERS[game.name]

    def snapshot(happened: list[str]) -> DescribedStep:
        views = [game.view(seat) for seat in range(len(formatter.names))]
        return DescribedStep(happened, presenter.replay_lines(views, options, formatter))

    steps = [snapshot([tr("The game starts")])]
    wrong_lines: list[str] = []
    for number, move in enumerate(replay_moves(game, moves)):
        wrong_lines += [
            tr("{name} tried {answer}", name=formatter.names[answer["seat"]], answer=answer["text"])
            for answer in wrong_answers
            if answer["move"] == number
        ]
        if events := [event for event in move.events if presenter.describe_event(event, formatter)]:
            lines = [presenter.describe_event(event, formatter) for event in events]
            if not presenter.says_who_moved(events[0]):
                lines[0] = _add_mover(lines[0], move.by)
            lines[0] = f"{formatter.notation.duration(move.at)} {lines[0]}"
            steps.append(snapshot(wrong_lines + lines))
            wrong_lines = []
    return steps


def _add_mover(move: str, by: Mover) -> str:
    if by == "clock":
        return tr("{move} (by the clock)", move=move)
    return tr("{move} (by a stand-in)", move=move) if by == "stand_in" else move
