"""What click says itself, in the reader's language."""

import sys

from ..language import Language, Phrase

# Marked so that the catalogues have it.
CLICK_SAYS = (
    Phrase("No such command {name!r}."),
    Phrase("No such option {name!r}."),
    Phrase("Did you mean {possibility}?"),
    Phrase("(Did you mean one of: {possibilities}?)"),
    Phrase("Missing argument"),
    Phrase("Got unexpected extra argument ({args})"),
    Phrase("Got unexpected extra arguments ({args})"),
    Phrase("Option {name!r} requires an argument."),
    Phrase("Option {name!r} does not take a value."),
    Phrase("Invalid value for {param_hint}: {message}"),
    Phrase("{value!r} is not one of {choices}."),
    Phrase("{value} is not in the range {range}."),
)
# click would fill in an English name of the type, such as "integer range".
REWORDED = {"{value!r} is not a valid {number_type}.": Phrase("{value!r} is not a valid number.")}


def translate_click(language: Language) -> None:
    """click asks the process's gettext, which reads only compiled catalogues."""

    def said(template: str) -> str:
        return language.gettext(REWORDED[template].template if template in REWORDED else template)

    def counted(one: str, several: str, count: int) -> str:
        return said(one if count == 1 else several)

    for module in ("core", "exceptions", "parser", "types"):
        vars(sys.modules[f"click.{module}"]).update(_=said, ngettext=counted)
