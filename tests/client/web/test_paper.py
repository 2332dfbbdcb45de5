"""Printing worksheets, and the backups of the host's page."""

import re

import pytest

from cardhall.server.storage import database
from support.browser import DESKTOP, kills_the_hall
from support.browser_host import downloaded, host_of, open_as_host
from support.local_hall import LocalHall

# Headless Chromium has no print dialog. This notes what a frame would have printed.
NOTE_PRINTING = """window.print = () => {
    const card = getComputedStyle(document.querySelector(".card"));
    top.printed = [document.querySelectorAll("section").length, card.borderTopStyle];
}"""
SPILLING = """[...document.querySelectorAll("section *")]
    .filter((node) => node.clientWidth && node.scrollWidth > node.clientWidth + 1).length"""


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "es", "zh"])
def test_each_sheet_fills_one_page_of_either_paper_and_the_key_the_next(
    browser, commands, tmp_path, language
):
    hall, class_, file = LocalHall(tmp_path / "hall"), "W" * 60, tmp_path / "sheet.html"
    names = [["María de los Ángeles", "Fernández-Villaverde y Rodríguez"], ["小明", "王"]]
    hall.host().ok("set_class", name_parts=names, save=True, **{"class": class_})
    hall.close()
    longest = ["--class", class_, "--title", "W" * 60, "--data", hall.folder, "--deal", "any"]
    page = browser.new_page()
    for flags, sheets in [
        ([], 1),
        (["--rounds", 7, *longest], 1),
        (["--rounds", 13, *longest[:-2], "--levels", "no-division 13, all 13"], 2),
        (["--levels", 3], 3),
    ]:
        result = commands.run("worksheet", "--output", file, "--language", language, *flags)
        assert result.returncode == 0, result.stderr
        page.goto(file.as_uri())
        assert page.evaluate(SPILLING) == 0
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets + 1, flags
    page.close()


def test_a_worksheet_is_printed_with_its_style_in_one_click(new_tab, hall, host):
    tab = new_tab(hall, DESKTOP)
    tab.page.add_init_script(NOTE_PRINTING)
    open_as_host(tab, host)
    tab.press("Run a lesson")
    tab.tap(tab.page.locator("summary", has_text="worksheet"))
    tab.press("Print a worksheet")
    assert tab.until(lambda: tab.page.evaluate("window.printed")) == [2, "solid"]


@pytest.mark.long
@kills_the_hall
def test_a_backup_is_downloaded_taken_back_and_restored(new_tab, hall, host, programs, home):
    def choose(content):
        with tab.page.expect_file_chooser() as chooser:
            tab.press("Restore a backup")
        chooser.value.set_files({"name": "a.zip", "mimeType": "", "buffer": content})

    host.ok("set_class", name_parts=[["Ann", "Kim"]], save=True, **{"class": "5b"})
    tab = new_tab(hall, DESKTOP)
    open_as_host(tab, host)
    backup = downloaded(tab, "Download a backup")
    host.ok("forget", confirm=True, **{"class": "5b"})
    choose(backup[:-1])
    tab.sees(".error", "cut short")
    choose(backup)
    tab.sees("[role=status]", "Classes: 1.")
    tab.press("Take it back")
    tab.until(lambda: not database.copies(home / "hall"))
    choose(backup)
    tab.sees("[role=status]", "next started")
    tab.page.reload()
    tab.sees("[role=status]", "next started")
    hall.close()
    hall = programs.serve(port=hall.port)
    assert [each["class"] for each in host_of(programs, hall).ok("classes")["classes"]] == ["5b"]
    tab.button("Take it back").wait_for(state="detached")
    tab.button("Download a backup").wait_for()
