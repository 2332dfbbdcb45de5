"""Every screen of the host and the projector: axe-core finds nothing, and nothing is cut off."""

from support.browser import DESKTOP
from support.browser_axe import add_axe, violations
from support.browser_host import CLASS, tour

NAMES = ["Maximiliane-Frida Huber", "Александра Константинова", "王小明", *CLASS[:5]]
CUT_OFF = """() => {
    const {clientWidth, scrollWidth} = document.documentElement;
    const spills = node => node.scrollWidth > node.clientWidth + 1
        || node.scrollHeight > node.clientHeight + 1;
    const boxes = document.querySelectorAll(".projector, .scenes section, .arrivals, button");
    const found = [...boxes].filter(spills).map(node => node.outerHTML.slice(0, 90));
    return scrollWidth > clientWidth ? ["it scrolls sideways", ...found] : found;
}"""


def test_every_screen(programs, hall, new_tab):
    tab = new_tab(hall, DESKTOP)
    add_axe(tab)
    faults = []
    for screen in tour(tab, programs, hall, NAMES):
        faults += [f"{screen}, {each}" for each in violations(tab)]
        sizes = [(1920, 1080), (1024, 768)] if "projector" in screen else [(768, 1024), (390, 844)]
        for width, height in sizes:
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.evaluate("new Promise(requestAnimationFrame)")
            faults += [f"{screen}, {width} wide: {each}" for each in tab.page.evaluate(CUT_OFF)]
        tab.page.set_viewport_size(DESKTOP["viewport"])
    assert not faults, "\n".join(faults)
