"""The modules that a strategy imports from its own folder, kept apart from other strategies'."""

import sys
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import ClassVar


class Neighbours:
    """Two entries of a contest may each have a `cards.py`, and each must get its own."""

    current: ClassVar["Neighbours | None"] = None
    _changing: ClassVar = Lock()

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._before: set[str] = set()
        self._count = 0

    def enter(self) -> None:
        """Make `import` find this folder's modules, until another's are entered."""
        with self._changing:
            if Neighbours.current is self:
                return
            if Neighbours.current:
                Neighbours.current._leave()
            Neighbours.current = self
            self._before = self._before or set(sys.modules)
            sys.path.insert(0, str(self.folder))
            sys.modules.update(self._modules)
            self._count = len(sys.modules)

    def close(self) -> None:
        with self._changing:
            if Neighbours.current is self:
                self._leave()
                Neighbours.current = None

    def _leave(self) -> None:
        if len(sys.modules) != self._count:
            for name in sys.modules.keys() - self._before:
                if self._is_neighbour(name):
                    self._modules[name] = sys.modules[name]
        for name in self._modules:
            sys.modules.pop(name, None)
        if str(self.folder) in sys.path:
            sys.path.remove(str(self.folder))

    def _is_neighbour(self, name: str) -> bool:
        # By its top name: a library that is installed in a .venv under the folder is no neighbour.
        top = name.partition(".")[0]
        module = sys.modules.get(top)
        places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
        beside = any(place and Path(place).parent == self.folder for place in places)
        return beside and top != "cardhall" and getattr(module, "__spec__", None) is not None

    def include(self, filename: str) -> bool:
        """Whether this file of code is the author's, rather than a library's or ours."""
        path = Path(filename)
        libraries = (Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"), Path(__file__).parent)
        return (
            path.is_relative_to(self.folder)
            and "site-packages" not in path.relative_to(self.folder).parts
            and not any(map(path.is_relative_to, libraries))
        )
