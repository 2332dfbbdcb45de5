"""Commands and flags whose help is in sections, and is translated when it is shown."""

import shutil
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from ..language import Phrase, tr
from ..launch.languages import speak_as_asked

WIDEST = 100
Decorator = Callable[[Callable[..., Any]], Any]


class Flag(click.Option):
    def __init__(
        self, *names: Any, says: tuple[Phrase, ...], section: Phrase | None, **how: Any
    ) -> None:
        super().__init__(*names, **how)
        self.says = says
        self.section = section


def flag(
    *names: str, help: Phrase | Iterable[Phrase], section: Phrase | None = None, **how: Any
) -> Decorator:
    says = (help,) if isinstance(help, Phrase) else tuple(help)
    return click.option(*names, cls=Flag, says=says, section=section, **how)


class Command(click.Command):
    """The first of its `paragraphs` is also its line in the list of commands."""

    def __init__(self, *arguments: Any, paragraphs: tuple[Phrase, ...], **how: Any) -> None:
        super().__init__(*arguments, **how)
        self.paragraphs = paragraphs
        says = (Phrase("Such as en, es or zh; by default, the system's."),)
        self.params.append(
            Flag(["--language"], says=says, section=None, metavar="TAG", expose_value=False)
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The language comes first, for the help and for the mistakes in the other arguments.
        resilient, ctx.resilient_parsing = ctx.resilient_parsing, True
        given = self.make_parser(ctx).parse_args(list(args))[0]
        ctx.resilient_parsing = resilient
        if isinstance(wish := given.get("language"), str):
            speak_as_asked(ctx, wish)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: click.Context) -> str:
        usage = " ".join([ctx.command_path, *self.collect_usage_pieces(ctx)])
        parts = [[tr("Usage: {usage}", usage=usage)]]
        parts += [_wrapped(str(each), "  ", 2) for each in self.paragraphs]
        sections = self.sections(ctx)
        width = max(len(term) for rows in sections.values() for term in rows) + 4
        for title, rows in sections.items():
            lines = (_wrapped(text, f"  {term}", width) for term, text in rows.items())
            parts.append([title, *(line for each in lines for line in each)])
        return "\n\n".join("\n".join(part) for part in parts)

    def sections(self, ctx: click.Context) -> dict[str, dict[str, str]]:
        sections: dict[str, dict[str, str]] = {tr("Options"): {}}
        for each in self.params:
            if isinstance(each, Flag):
                term = each.opts[0] if each.is_flag else f"{each.opts[0]} {each.make_metavar(ctx)}"
                rows = sections.setdefault(str(each.section or tr("Options")), {})
                rows[term] = " ".join(dict.fromkeys(map(str, each.says)))
        return sections


class Commands(Command, click.Group):
    """Its help lists commands by what people come to do, and only its own plainest flags."""

    def __init__(
        self, *arguments: Any, purposes: Mapping[Phrase, Iterable[Command]], **how: Any
    ) -> None:
        commands = [command for each in purposes.values() for command in each]
        super().__init__(*arguments, commands=commands, **how)
        self._purposes = purposes

    def sections(self, ctx: click.Context) -> dict[str, dict[str, str]]:
        listed = {
            str(purpose): {each.name or "": str(each.paragraphs[0]) for each in commands}
            for purpose, commands in self._purposes.items()
        }
        return {**listed, tr("Options"): super().sections(ctx)[tr("Options")]}


def command(*paragraphs: Phrase, name: str | None = None) -> Callable[[Any], Command]:
    return click.command(name, cls=Command, paragraphs=paragraphs)


def _wrapped(text: str, term: str, indent: int) -> list[str]:
    width = max(min(shutil.get_terminal_size().columns, WIDEST) - indent - 1, 20)
    if len(text) <= width and text.isascii():
        return [term.ljust(indent) + text]
    from ..client.text import wrapped

    first, *rest = wrapped(text, width)
    return [term.ljust(indent) + first, *(" " * indent + line for line in rest)]
