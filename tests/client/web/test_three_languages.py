"""A phone, a terminal and an SSH guest at one table, each in a language of their own."""

import re
import shutil

import pytest

from cardhall.language.catalogues import load
from support.browser import PHONE, offer
from support.browser_languages import FIELD, translations, use_language
from support.ssh import SshHall
from support.terminal import ENTER, cardhall

LOCALES = {"en": "en_GB.UTF-8", "es": "es_MX.UTF-8", "zh": "zh_CN.UTF-8"}
# Every text that the page has ever held, as a terminal's `frames` has. `#loading` is for a page
# that never starts, and so is in all languages.
KEEP_TEXTS = """window.texts = new Set();
new MutationObserver(() => {
    for (const node of document.querySelectorAll("body *:not(#loading *, option)")) {
        for (const child of node.childNodes) if (child instanceof Text) texts.add(child.data);
        texts.add(node.getAttribute("aria-label") ?? "");
    }
}).observe(document, {subtree: true, childList: true, characterData: true})"""


def phrases_of(tag):
    """The stretches between fields that are long enough to belong to one language only."""
    pairs = translations("es" if tag == "en" else tag)
    texts = {pair[tag != "en"] for pair in pairs}
    stretches = {part.strip() for text in texts for part in FIELD.split(text)}
    return {each for each in stretches if re.search(r"[a-z]{2} \w+ ?[a-z]{2}|[一-鿿]{2}", each)}


def assert_reads_only(tag, texts):
    seen = "\n".join(texts).replace("简体中文", "")
    own = phrases_of(tag)
    foreign = set().union(*map(phrases_of, LOCALES)) - own
    assert [each for each in foreign if each in seen] == []
    assert sum(each in seen for each in own) > 10


def wording(tag, template):
    return ".*".join(map(re.escape, FIELD.split(load(tag).gettext(template))))


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
@pytest.mark.parametrize(
    ("by_page", "by_terminal", "by_ssh"),
    [("zh", "en", "es"), ("es", "zh", "en"), ("en", "es", "zh")],
)
def test_each_reads_their_own_from_the_first_screen_to_the_result(
    programs, new_tab, tmp_path, by_page, by_terminal, by_ssh
):
    pytest.importorskip("asyncssh")
    door = SshHall(programs, tmp_path, "--seed", "a")
    system = {"LC_ALL": "", "LC_MESSAGES": LOCALES[by_terminal], "LANGUAGE": ""}
    ben = cardhall(programs, "join", door.hall.address, "--name", "Ben", **system)
    cy = door.guest("Cy", flags=[f"-oSetEnv=LC_MESSAGES={LOCALES[by_ssh]}"])
    terminals = {by_terminal: ben, by_ssh: cy}
    ann = new_tab(door.hall, {**PHONE, "locale": by_page})
    use_language(ann, by_page)
    ann.page.add_init_script(KEEP_TEXTS)

    ann.come_in("Ann").press("Make a room", offer("24 Points"))
    ann.tap("summary")
    ann.choose("Rounds", "Other")
    ann.page.get_by_role("spinbutton").fill("1")
    ann.press("Open the room")
    for tag, terminal in terminals.items():
        terminal.wait_for(wording(tag, "Play now"))
        terminal.click(ann.room["room"])
    ann.until(lambda: len(ann.room["seats"]) == 3)
    ann.press("Start")
    for tag, terminal in terminals.items():
        terminal.wait_for("Enter " + wording(tag, "DRAW"))
        terminal.press(ENTER)
    ann.move()
    for tag, terminal in terminals.items():
        terminal.wait_for("Enter " + wording(tag, "step"))
        terminal.press(f"1+1+1+1{ENTER}")
    ann.move()

    ann.sees(".result", "You win!")
    assert_reads_only(by_page, ann.page.evaluate("[...texts]"))
    for tag, terminal in terminals.items():
        terminal.wait_for(wording(tag, "Game over: {names} wins with {points} points!"))
        assert_reads_only(tag, terminal.frames)
