"""The page's check refuses what its oldest browsers lack."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
TOO_NEW = {
    "viewport.css": "a {\n  height: 100dvh;\n}",
    "variable.css": "a {\n  --height: calc(100dvh - 2px);\n}",
    "selector.css": "a:has(b) {\n  color: red;\n}",
    "nesting.css": "a {\n  & b {\n    color: red;\n  }\n}",
    "array.js": "export const last = [1].findLast(Boolean);",
    "element.js": "document.body.checkVisibility();",
    "global.js": "structuredClone(1);",
    "syntax.js": "export const after = /(?<=a)b/;",
}
WITH_A_FALLBACK = "@supports (height: 100dvh) {\n  a {\n    height: 100dvh;\n  }\n}"


@pytest.mark.long
def test_the_check_names_each_file_that_is_too_new(tmp_path):
    if not (ROOT / "node_modules").exists():
        pytest.skip("the page's tools are not installed: run scripts/page_check.py once")
    for name in "node_modules", "docs":
        (tmp_path / name).symlink_to(ROOT / name)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in "package.json", "biome.json", "tsconfig.json":
        shutil.copy(ROOT / name, tmp_path)
    (page := tmp_path / "client" / "web").mkdir(parents=True)
    for name, text in {**TOO_NEW, "fine.css": WITH_A_FALLBACK}.items():
        (page / name).write_text(f"{text}\n")

    command = [sys.executable, tmp_path / "scripts" / "page_check.py"]
    check = subprocess.run(command, capture_output=True, text=True)
    said = check.stdout + check.stderr
    assert check.returncode == 1
    assert [name for name in [*TOO_NEW, "fine.css"] if name in said] == [*TOO_NEW], said
