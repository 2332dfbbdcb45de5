"""What axe-core finds on a page."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async options => (await axe.run({resultTypes: ["violations"], ...options}))
    .violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`))"""


def add_axe(tab):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run scripts/page_check.py once")
    tab.page.add_init_script(path=AXE)


def violations(tab):
    """Only the colours differ in the dark."""
    for scheme, rules in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
        tab.page.emulate_media(color_scheme=scheme)
        yield from (f"{scheme}: {each}" for each in tab.page.evaluate(VIOLATIONS, rules))
