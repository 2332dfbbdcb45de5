"""Every screen, with four long names: axe-core finds nothing, and all fits at every size."""

from pathlib import Path

import pytest

from support.browser import DESKTOP, PHONE
from support.browser_tour import PHONE_SIZES, open_hall, tour

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async options => (await axe.run({resultTypes: ["violations"], ...options}))
    .violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`))"""
MISFITS = """() => {
    const found = [];
    const {clientWidth: width, clientHeight: height, scrollWidth} = document.documentElement;
    if (scrollWidth > width) found.push("it scrolls sideways");
    const shown = selector => [...document.querySelectorAll(selector)]
        .filter(node => node.checkVisibility({visibilityProperty: true}))
        .map(node => [node.outerHTML.slice(0, 90), node.getBoundingClientRect(), node]);
    for (const [name, box] of shown(".table :is(button, input, .card, .seat, .status)")) {
        if (box.left < 0 || box.top < 0 || box.right > width || box.bottom > height)
            found.push(`off the screen: ${name}`);
    }
    for (const [name, box, node] of shown(".table :is(.tile, .stack)")) {
        for (const [other, beside] of shown(".seat, .prompt, .controls, .hand .card, .hint")) {
            const apart = box.right <= beside.left || beside.right <= box.left
                || box.bottom <= beside.top || beside.bottom <= box.top;
            if (!apart) found.push(`${name} lies on ${other}`);
        }
    }
    for (const [name, box] of shown("button:not(.hand *), input")) {
        if (Math.min(box.width, box.height) < 42) found.push(`too small for a thumb: ${name}`);
    }
    return found;
}"""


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
