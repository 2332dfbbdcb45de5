"""Each language has every sentence of the code, with the same fields, flags and line breaks."""

import re
import runpy
from pathlib import Path
from string import Formatter

import polib
import pytest

from cardhall.language.catalogues import FOLDER, Catalogue, available

SCRIPT = Path(__file__).parents[2] / "scripts" / "update_catalogues.py"
TAGS = [tag for tag in available() if tag != "en"]


def kept_parts(text):
    """What a translation may move but not change."""
    fields = {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}
    return fields | set(re.findall(r"(?<![\w-])--[a-z][a-z-]+|\n", text, re.ASCII))


def faults_of(entry, forms):
    texts = [*entry.msgstr_plural.values()] if entry.msgid_plural else [entry.msgstr]
    if entry.fuzzy or not all(texts) or len(texts) != (forms if entry.msgid_plural else 1):
        return "not translated"
    wanted = kept_parts(entry.msgid) | kept_parts(entry.msgid_plural)
    # "One room" may leave its number out, but the last form stands for many.
    *few, many = map(kept_parts, texts)
    if many != wanted or not all(wanted - {("count", "")} <= parts <= wanted for parts in few):
        return "other fields, flags or lines"
    return None


def test_spanish_and_chinese_are_offered():
    assert {"es", "zh"} <= {*TAGS}


def test_each_catalogue_has_the_sentences_of_the_code_and_no_others():
    def keys(entries):
        return {(entry.msgid, entry.msgid_plural, entry.comment) for entry in entries}

    wanted = keys(runpy.run_path(str(SCRIPT))["extract_sentences"]().values())
    for tag in TAGS:
        assert keys(polib.pofile(FOLDER / f"{tag}.po")) == wanted, f"run {SCRIPT}"


@pytest.mark.parametrize("tag", TAGS)
def test_every_sentence_is_translated_and_keeps_its_fields(tag):
    catalogue = polib.pofile(FOLDER / f"{tag}.po")
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    assert {entry.msgid: fault for entry in catalogue if (fault := faults_of(entry, forms))} == {}


@pytest.mark.parametrize("tag", TAGS)
def test_only_finished_translations_are_read_however_an_editor_saves_the_file(tag, tmp_path):
    catalogue = polib.pofile(FOLDER / f"{tag}.po", wrapwidth=40)
    catalogue[5].flags.append("fuzzy")
    catalogue[6].obsolete = True
    catalogue.save(tmp_path / "saved.po", newline="\r\n")
    assert Catalogue(tmp_path / "saved.po").texts == {
        entry.msgid: [*entry.msgstr_plural.values()] or [entry.msgstr]
        for entry in catalogue.translated_entries()
    }


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"msgstr": "{name}: usa --plain"}, None),
        ({"msgstr": ""}, "not translated"),
        ({"msgstr": "{name}: usa --plain", "flags": ["fuzzy"]}, "not translated"),
        ({"msgstr": "{nombre}: usa --plain"}, "other fields, flags or lines"),
        ({"msgstr": "{name}: usa --simple"}, "other fields, flags or lines"),
        ({"msgid_plural": "{count}", "msgstr_plural": {0: "{name} --plain"}}, "not translated"),
    ],
)
def test_that_check_finds_each_kind_of_fault(entry, fault):
    assert faults_of(polib.POEntry(msgid="{name}: use --plain", **entry), 2) == fault
