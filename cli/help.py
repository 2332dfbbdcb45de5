"""click's commands and options, with help that has sections and is translated when it is shown."""

import shutil
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from ..language import Phrase, tr
from ..launch.languages import set_language_from_flag
from .option_flags import OptionFlag, option_help, read_on_and_off, rename_clashing

MAX_HELP_COLUMNS = 100
Decorator = Callable[[Callable[..., Any]], Any]


class Flag(click.Option):
    """An option whose help is listed under the heading `section`, or else under "Options"."""

    def __init__(
        self, *names: Any, phrase: Phrase, section: Phrase | None, **settings: Any
    ) -> None:
        super().__init__(*names, **settings)
        self.phrase = phrase
        self.section = section


class Command(click.Command):
    """A command that also takes --language. Its first paragraph is its line in the main help."""

    def __init__(self, *arguments: Any, paragraphs: tuple[Phrase, ...], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.paragraphs = paragraphs
        phrase = Phrase("Such as en, es or zh; by default, the system's.")
        self.params.append(
            Flag(["--language"], phrase=phrase, section=None, metavar="TAG", expose_value=False)
        )
        rename_clashing(self.params)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = read_on_and_off(self.params, args)
        # A first pass finds --language, so that the help and any usage error are translated, and
        # the game whose options the help lists.
        was_resilient, ctx.resilient_parsing = ctx.resilient_parsing, True
        values = self.make_parser(ctx).parse_args(list(args))[0]
        ctx.resilient_parsing = was_resilient
        ctx.meta["game"] = values.get("game")
        if isinstance(language := values.get("language"), str):
            set_language_from_flag(ctx, language)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: click.Context) -> str:
        usage = " ".join([ctx.command_path, *self.collect_usage_pieces(ctx)])
        blocks = [tr("Usage: {usage}", usage=usage)]
        blocks += [_format_row("", str(paragraph), indent=2) for paragraph in self.paragraphs]
        sections = self.help_sections(ctx)
        indent = max(len(term) for rows in sections.values() for term in rows) + 4
        for heading, rows in sections.items():
            lines = [_format_row(f"  {term}", text, indent) for term, text in rows.items()]
            blocks.append("\n".join([heading, *lines]))
        return "\n\n".join(blocks)

    def help_sections(self, ctx: click.Context) -> dict[str, dict[str, str]]:
        """Return the rows under each heading: a term, such as "--port N", and its help."""
        sections: dict[str, dict[str, str]] = {tr("Options"): {}}
        for option in self.params:
            if isinstance(option, Flag):
                name = option.opts[0]
                term = name if option.is_flag else f"{name} {option.make_metavar(ctx)}"
                rows = sections.setdefault(str(option.section or tr("Options")), {})
                rows[term] = str(option.phrase)
            elif isinstance(option, OptionFlag) and tr("The game's options") not in sections:
                sections[tr("The game's options")] = option_help(self.params, ctx.meta.get("game"))
        return sections


class CommandGroup(Command, click.Group):
    """The top command. Its help lists the commands by section, and only its general options."""

    def __init__(
        self, *arguments: Any, sections: Mapping[Phrase, Iterable[Command]], **settings: Any
    ) -> None:
        commands = [command for section in sections.values() for command in section]
        super().__init__(*arguments, commands=commands, **settings)
        self._sections = sections

    def help_sections(self, ctx: click.Context) -> dict[str, dict[str, str]]:
        sections = {
            str(heading): {command.name or "": str(command.paragraphs[0]) for command in commands}
            for heading, commands in self._sections.items()
        }
        return {**sections, tr("Options"): super().help_sections(ctx)[tr("Options")]}


def command(*paragraphs: Phrase, name: str | None = None) -> Callable[[Any], Command]:
    """Like `click.command`, with these paragraphs as its help."""
    return click.command(name, cls=Command, paragraphs=paragraphs)


def flag(*names: str, help: Phrase, section: Phrase | None = None, **settings: Any) -> Decorator:
    """Like `click.option`, with help that is translated."""
    return click.option(*names, cls=Flag, phrase=help, section=section, **settings)


def _format_row(term: str, text: str, indent: int) -> str:
    """Return `term`, followed by `text` wrapped in a column that begins at `indent`."""
    width = max(min(shutil.get_terminal_size().columns, MAX_HELP_COLUMNS) - indent - 1, 20)
    if len(text) <= width and text.isascii():  # this saves loading the tables of character widths
        return term.ljust(indent) + text
    from ..client.text import wrap_text

    return term.ljust(indent) + f"\n{' ' * indent}".join(wrap_text(text, width))
