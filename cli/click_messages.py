"""Translating click's own error messages."""

import sys

from ..language import ENGLISH, Phrase, current_language

# They are marked as phrases only so that the catalogues include them.
CLICK_MESSAGES = (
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


def translate_click() -> None:
    """Make click use the current language. Its own gettext reads only compiled catalogues."""
    for module in ("core", "exceptions", "parser", "types"):
        vars(sys.modules[f"click.{module}"]).update(_=_gettext, ngettext=_ngettext)


def _gettext(template: str) -> str:
    language = current_language.get()
    if language is not ENGLISH and template in REWORDED:  # scripts read click's own wording
        template = REWORDED[template].template
    return language.gettext(template)


def _ngettext(singular: str, plural: str, count: int) -> str:
    return _gettext(singular if count == 1 else plural)
