"""Browsers for the page's tests. Each test fails if its page has reported a fault."""

import pytest

from support.browser import PHONE, Tab, address_of, chromium, find_chromium


# Not for the session: while Playwright runs, no other event loop can in this thread.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("the page's tests need Chromium: install it, or name it in CHROMIUM")
    with chromium() as started:
        yield started


@pytest.fixture
def new_tab(browser, programs):
    """A tab on a new device, or `beside` another on the same one."""
    tabs = []

    def open_tab(hall, device=PHONE, beside=None, motion="reduce"):
        if beside:
            context = beside.page.context
        else:
            context = browser.new_context(**device, reduced_motion=motion)
        tabs.append(Tab(context, address_of(hall)))
        return tabs[-1]

    yield open_tab
    for context in browser.contexts:
        context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def hall(programs):
    return programs.serve("--seed", "a")
