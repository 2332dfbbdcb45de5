"""Browsers for the page's tests. Each test fails if its page has reported a fault."""

from contextlib import ExitStack
from functools import cache

import pytest

from support.browser import PHONE, Tab, address_of, chromium, find_chromium
from support.browser_host import host_of

_running = ExitStack()


@cache
def _shared_browser():
    _running.callback(_shared_browser.cache_clear)
    return _running.enter_context(chromium())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Close the browser on leaving this folder: no event loop can run in Playwright's thread."""
    try:
        return (yield)
    finally:
        if not nextitem or nextitem.path.parent != item.path.parent:
            _running.close()


@pytest.fixture
def browser():
    if not find_chromium():
        pytest.skip("the page's tests need Chromium: install it, or name it in CHROMIUM")
    return _shared_browser()


@pytest.fixture
def new_tab(browser, programs, commands):
    """Opens a tab on a new device, or `beside` another on the same one."""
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
def new_hall(commands):
    """Opens a hall with the given settings, in a thread."""
    return commands.serve


@pytest.fixture
def hall(request, programs, new_hall):
    """A hall with the same deals on every run. It is a process for a test that `kills_the_hall`."""
    if getattr(request, "param", None) == "process":
        return programs.serve("--seed", "a")
    return new_hall(seed="a")


@pytest.fixture
def host(programs, hall):
    """The host, at a socket."""
    return host_of(programs, hall)
