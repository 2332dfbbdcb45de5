"""A class list's preview on the host's page."""

import pytest

from support.browser import DESKTOP
from support.browser_host import code_of, open_as_host, texts

pytestmark = pytest.mark.long
NARROW = {"viewport": {"width": 320, "height": 568}}


def preview(tab, host, path, data):
    path.write_bytes(data)
    open_as_host(tab, host)
    tab.press("Run a lesson")
    tab.page.set_input_files("dialog [type=file]", path)
    tab.press("Check the names")
    tab.sees(".list-preview")
    return tab.page.locator(".list-preview")


def shows(tab, names):
    tab.until(lambda: texts(tab, ".list-preview th bdi") == names)


def test_a_wrong_guess_is_corrected_by_keyboard_on_a_narrow_screen(new_tab, hall, host, tmp_path):
    tab = new_tab(hall, NARROW)
    marks = ";7" * 30
    rows = ["Yılmaz;Ayşe;Pat", "Doğan;Çağla;Sam", "<img src=x>;Şule;Jo"]
    data = "\n".join(f"{n}{marks};{row}" for n, row in enumerate(rows)).encode("cp1254")
    dialog = preview(tab, host, tmp_path / "5b.csv", data)
    tab.press("Open the lesson", ".list-preview")
    tab.sees(".list-preview .error", "names")
    assert host.ok("meets")["meets"] == []
    assert dialog.evaluate("node => node.scrollWidth <= 320 && !node.querySelector('img')")
    assert dialog.locator(".body").evaluate("node => node.scrollWidth <= node.clientWidth")

    dialog.get_by_label("Encoding").last.select_option("windows-1254")
    dialog.locator("[name=column31]").select_option("family")
    dialog.locator("[name=column32]").press("g")
    shows(tab, ["Ayşe · Yılmaz", "Çağla · Doğan", "Şule · <img src=x>"])
    dialog.locator("[name=row3]").press("Space")
    shows(tab, ["Ayşe · Yılmaz", "Çağla · Doğan"])
    assert tab.page.evaluate("document.activeElement.name") == "row3"
    tab.press("Open the lesson", ".list-preview")
    assert host.ok("roster", meet=code_of(tab))["names"] == ["Ayşe Y.", "Çağla D."]


def test_a_class_is_picked_from_a_whole_school(new_tab, hall, host, tmp_path):
    tab = new_tab(hall, DESKTOP)
    others = [f"Lee,Pupil {n % 30},{n // 30 + 6}a,p{n}@school.example" for n in range(1500)]
    own = ["García López,Lucía,5b,l@school.example", "Kim,Ann,5b,a@school.example"]
    data = "\n".join(["Last name,First name,Class,E-mail", *others, *own]).encode()
    dialog = preview(tab, host, tmp_path / "school.csv", data)
    tab.sees(".list-preview .error", "1502 names")
    dialog.locator("[name=group]").select_option("5b")
    shows(tab, ["Lucía · García López", "Ann · Kim"])
    tab.press("Open the lesson", ".list-preview")
    assert sorted(host.ok("roster", meet=code_of(tab))["names"]) == ["Ann K.", "Lucía G."]
    assert host.ok("meets")["meets"][0]["class"] == "5b"
