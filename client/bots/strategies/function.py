"""A strategy that is a function in a Python file."""

import inspect
import reprlib
import sys
import traceback
from collections.abc import Callable
from itertools import count
from pathlib import Path
from threading import Lock, get_ident
from types import FrameType, ModuleType
from typing import Any, ClassVar

import msgspec

from ....engine.game import Action, View
from .strategy import AN_ACTION, Strategy, StrategyError, sentence

# JOINED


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


# JOINED

_numbers = count()


class Function(Strategy):
    def __init__(self, file: str, function: str) -> None:
        self.file = file
        self.function = function
        self.path = Path(file).expanduser().absolute()
        self.name = self.path.stem if function == "choose" else function
        self._filename = str(self.path)
        self._neighbours = Neighbours(self.path.resolve().parent)
        self._module = ModuleType(f"strategy_{next(_numbers)}")
        self._frame: FrameType | None = None
        self._thread: int | None = None
        self._run_file()
        self._choose = self._find_function()

    def _run_file(self) -> None:
        try:
            source = self.path.read_bytes()
        except FileNotFoundError:
            raise StrategyError(f"There is no file {self.file}: check its name.") from None
        except OSError as error:
            raise StrategyError(f"{self.file} cannot be read: {error.strerror}.") from None
        self._module.__file__ = self._filename
        # Dataclasses and pickle look a class's module up by its name.
        sys.modules[self._module.__name__] = self._module
        self._neighbours.enter()
        try:
            code = compile(_in_utf8(source), self._filename, "exec", dont_inherit=True)
            exec(code, vars(self._module))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._failure(error, self.file) from None

    def _find_function(self) -> Callable[[View, list[Action]], object]:
        found: Any = getattr(self._module, self.function, None)
        if not callable(found):
            wanted = f"def {self.function}(view, legal)"
            raise StrategyError(f"{self.file} has no function {self.function}: write `{wanted}`.")
        code = getattr(inspect.unwrap(found), "__code__", None)
        self._definition = self._at(code.co_filename, code.co_firstlineno) if code else self.file
        self._home = code.co_filename if code else self._filename
        if inspect.iscoroutinefunction(found):
            raise StrategyError(sentence(self._definition, f"{self.function} must not be async"))
        try:
            inspect.signature(found, follow_wrapped=False).bind("view", "legal")
        except (TypeError, ValueError):
            problem = f"{self.function} must take two arguments, view and legal"
            raise StrategyError(sentence(self._definition, problem)) from None
        return found

    def choose(self, view: View, legal: list[Action]) -> Action:
        view, legal = msgspec.msgpack.decode(msgspec.msgpack.encode((view, legal)))
        self._neighbours.enter()
        self._frame = None
        self._thread = get_ident()
        if sys.getprofile() is None:
            sys.setprofile(self._catch_frame)
        try:
            action = self._choose(view, legal)
        except BaseException as error:
            raise self._failure(error, self._definition) from None
        finally:
            self._thread = None
            if sys.getprofile() == self._catch_frame:
                sys.setprofile(None)
        try:
            return msgspec.json.decode(msgspec.json.encode(action), type=Action)
        except (TypeError, ValueError, RecursionError, msgspec.MsgspecError):
            problem = f"{self.function} returned {reprlib.repr(action)} instead of {AN_ACTION}"
            raise StrategyError(self.blame(problem)) from None

    def _catch_frame(self, frame: FrameType, event: str, _: object) -> None:
        """A frame that is kept still knows the line that returned, and nothing more is traced."""
        if event == "call" and frame.f_code.co_filename == self._home:
            self._frame = frame
            sys.setprofile(None)

    def place(self) -> str:
        frames = sys._current_frames()  # pyright: ignore[reportPrivateUsage]
        if thinking := frames.get(self._thread or 0):
            for frame, line in traceback.walk_stack(thinking):
                if self._is_own(frame.f_code.co_filename):
                    return self._at(frame.f_code.co_filename, line)
        if frame := self._frame:
            return self._at(frame.f_code.co_filename, frame.f_lineno)
        return self._definition

    def _failure(self, error: BaseException, place: str) -> StrategyError:
        """Name the innermost line that the strategy's author wrote."""
        for frame, line in traceback.walk_tb(error.__traceback__):
            if self._is_own(frame.f_code.co_filename):
                place = self._at(frame.f_code.co_filename, line)
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and self._is_own(error.filename or ""):
            place = self._at(error.filename or "", error.lineno)
            problem = f"{kind}: {error.msg}"
        elif isinstance(error, SystemExit):
            problem = f"it called exit({'' if error.code is None else repr(error.code)})"
        else:
            problem = f"{kind}: {error}" if str(error) else kind
        return StrategyError(sentence(place, problem))

    def _is_own(self, filename: str) -> bool:
        return filename == self._filename or self._neighbours.include(filename)

    def _at(self, filename: str, line: int | None) -> str:
        if filename == self._filename:
            filename = self.file
        elif self._neighbours.include(filename):
            filename = str(
                Path(self.file).parent / Path(filename).relative_to(self._neighbours.folder)
            )
        return f"{filename}, line {line}" if line else filename

    def close(self) -> None:
        self._neighbours.close()
        sys.modules.pop(self._module.__name__, None)


def _in_utf8(source: bytes) -> bytes:
    """Windows PowerShell's `>` writes UTF-16, which Python does not read by itself."""
    return source.decode("utf-16").encode() if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source
