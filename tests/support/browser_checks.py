"""What is wrong with the screen that a tab shows: axe-core's findings, the layout and the focus."""

import io
from pathlib import Path

import pytest
from PIL import Image

PHONE_SIZES = (320, 568), (390, 844), (844, 390)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# By default axe also parses every stylesheet on each run, for a rule that is switched off.
VIOLATIONS = """async options => {
    const cheap = {resultTypes: ["violations"], selectors: false, preload: {assets: ["media"]}};
    const {violations} = await axe.run({...cheap, ...options});
    return violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`));
}"""
GUEST_LAYOUT_FAULTS = """async () => {
    // The kit's table fits its middle to a new size.
    const sized = document.querySelector(".kit .middle");
    if (sized) await new Promise(done => new ResizeObserver(done).observe(sized));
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
    const worded = "button:not(.hand *, .stack, .tap), h1, .prompt, .meet-status, .chips span";
    for (const [name, , node] of shown(worded)) {
        if (node.scrollWidth > node.clientWidth + 1) found.push(`cut off: ${name}`);
    }
    return found;
}"""
HOST_LAYOUT_FAULTS = """async () => {
    await new Promise(requestAnimationFrame);
    const {clientWidth, scrollWidth} = document.documentElement;
    const spills = node => node.scrollWidth > node.clientWidth + 1
        || node.scrollHeight > node.clientHeight + 1;
    const boxes = document.querySelectorAll(".projector, .panels section, .arrivals, button");
    const found = [...boxes].filter(spills).map(node => node.outerHTML.slice(0, 90));
    return scrollWidth > clientWidth ? ["it scrolls sideways", ...found] : found;
}"""
FOCUS = """() => {
    const focused = document.activeElement, name = focused.outerHTML.slice(0, 90);
    if (focused === document.body) return {name, fault: "lost"};
    const box = (focused.querySelector(".card") ?? focused).getBoundingClientRect();
    // Near the left edge, which the next card of a hand leaves uncovered.
    const left = box.left + Math.min(box.width / 2, 20);
    const isOnTop = y => (focused.closest("label") ?? focused)
        .contains(document.elementFromPoint(left, y));
    const heights = box.height > innerHeight / 2 ? [0.1] : [0.15, 0.85];
    if (!heights.every(part => isOnTop(box.top + box.height * part)))
        return {name, fault: "covered or off the screen"};
    const [x, y] = [Math.max(0, box.left - 20), Math.max(0, box.top - 20)];
    const area = {x, y, width: box.right + 20 - x, height: box.bottom + 20 - y};
    return {name, fault: null, area, perimeter: 2 * (box.width + box.height)};
}"""
# The page's content security policy refuses a <style>, but not this.
ADD_STYLE = """rules => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(rules);
}"""
LINEAR = [round(255 * (level / 255) ** 2.2) for level in range(256)]
LUMINANCE = (0.2126, 0.7152, 0.0722, 0)


def add_axe(tab):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run scripts/page_check.py once")
    tab.page.add_init_script(path=AXE)


def violations(tab):
    """Only the colours differ in the dark."""
    for scheme, rules in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
        tab.page.emulate_media(color_scheme=scheme)
        yield from (f"{scheme}: {each}" for each in tab.page.evaluate(VIOLATIONS, rules))


def guest_layout_faults(tab, sizes=PHONE_SIZES):
    return _at_each_size(tab, sizes, GUEST_LAYOUT_FAULTS)


def host_layout_faults(tab):
    is_projector = "/board/" in tab.page.url
    sizes = [(1920, 1080), (1024, 768)] if is_projector else [(768, 1024), (390, 844)]
    return _at_each_size(tab, sizes, HOST_LAYOUT_FAULTS)


def _at_each_size(tab, sizes, script):
    before = tab.page.viewport_size
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        yield from (f"{width} wide: {each}" for each in tab.page.evaluate(script))
    tab.page.set_viewport_size(before)


def assert_no_faults(tab, screens, *checks):
    """Make each check on each screen of a tour, and report all the faults together at its end."""
    faults = [f"{name}, {each}" for name in screens for check in checks for each in check(tab)]
    assert not faults, "\n".join(faults)


def focus_faults(tab):
    """Yield what is wrong with the focus: it is lost or covered, or its ring does not show."""
    tab.page.wait_for_function("() => !document.querySelector('dialog:not([open])')")
    focus = tab.page.evaluate(FOCUS)
    if focus["fault"]:
        yield f"the focus is {focus['fault']}: {focus['name']}"
        return
    for scheme, forced in ("dark", "none"), ("light", "active"), ("light", "none"):
        tab.page.emulate_media(color_scheme=scheme, forced_colors=forced)
        if _ring_pixels(tab.page, focus["area"]) < focus["perimeter"]:
            yield f"no ring shows ({scheme}, forced colours {forced}): {focus['name']}"


def _ring_pixels(page, area):
    """Count the pixels whose contrast with and without the ring is at least 3 to 1."""
    pictures = []
    for rules in "* { outline-style: none !important }", "":
        page.evaluate(ADD_STYLE, rules)
        picture = Image.open(io.BytesIO(page.screenshot(clip=area))).convert("RGB")
        pictures.append(picture.point(LINEAR * 3).convert("L", LUMINANCE).tobytes())
    dark = 0.05 * 255
    pairs = zip(*pictures, strict=True)
    return sum(max(a, b) + dark >= 3 * (min(a, b) + dark) for a, b in pairs if a != b)
