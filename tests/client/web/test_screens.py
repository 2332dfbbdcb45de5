"""Every screen, with four long names: axe-core finds nothing, and all fits at every size."""

from pathlib import Path

import pytest

from support.browser import DESKTOP, PHONE
from support.browser_tour import MISFITS, PHONE_SIZES, open_hall, tour

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async options => (await axe.run({resultTypes: ["violations"], ...options}))
    .violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`))"""


@pytest.mark.parametrize(
    ("device", "sizes"),
    [
        pytest.param(PHONE, PHONE_SIZES, id="phone"),
        pytest.param(
            DESKTOP, [(1280, 800), (1024, 640), (768, 1024)], id="desktop", marks=pytest.mark.long
        ),
    ],
)
def test_every_screen(programs, new_tab, device, sizes):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run scripts/page_check.py once")
    hall = open_hall(programs)
    tab = new_tab(hall, device)
    tab.page.add_init_script(path=AXE)
    faults = []
    for screen in tour(tab, programs, hall):
        # Only the colours differ in the dark.
        for scheme, rules in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
            tab.page.emulate_media(color_scheme=scheme)
            faults += [
                f"{screen}, {scheme}: {each}" for each in tab.page.evaluate(VIOLATIONS, rules)
            ]
        for width, height in sizes:
            tab.page.set_viewport_size({"width": width, "height": height})
            faults += [f"{screen}, {width} wide: {each}" for each in tab.page.evaluate(MISFITS)]
        tab.page.set_viewport_size(device["viewport"])
    assert not faults, "\n".join(faults)
