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
from .strategy import EXPECTED_ACTION, Strategy, StrategyError, format_fault

_module_numbers = count()


class FunctionStrategy(Strategy):
    """Runs the user's file as a module of its own, and calls its function for each move."""

    def __init__(self, file: str, function: str) -> None:
        self.file = file
        self.function = function
        self.path = Path(file).expanduser().absolute()
        self.name = self.path.stem if function == "choose" else function
        self._filename = str(self.path)
        self._imports = ImportScope(self.path.resolve().parent)
        self._module = ModuleType(f"strategy_{next(_module_numbers)}")
        # For `location`: the frame of the latest call, and its thread while it is running.
        self._call_frame: FrameType | None = None
        self._thread_id: int | None = None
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
        self._imports.activate()
        try:
            code = compile(_to_utf8(source), self._filename, "exec", dont_inherit=True)
            exec(code, vars(self._module))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._to_strategy_error(error, self.file) from None

    def _find_function(self) -> Callable[[View, list[Action]], object]:
        function: Any = getattr(self._module, self.function, None)
        if not callable(function):
            signature = f"def {self.function}(view, legal)"
            raise StrategyError(
                f"{self.file} has no function {self.function}: write `{signature}`."
            )
        code = getattr(inspect.unwrap(function), "__code__", None)
        self._defined_at = (
            self._format_location(code.co_filename, code.co_firstlineno) if code else self.file
        )
        self._function_filename = code.co_filename if code else self._filename
        if inspect.iscoroutinefunction(function):
            raise StrategyError(
                format_fault(self._defined_at, f"{self.function} must not be async")
            )
        try:
            inspect.signature(function, follow_wrapped=False).bind("view", "legal")
        except (TypeError, ValueError):
            problem = f"{self.function} must take two arguments, view and legal"
            raise StrategyError(format_fault(self._defined_at, problem)) from None
        return function

    def choose(self, view: View, legal: list[Action]) -> Action:
        # A quick deep copy, since the function may change its arguments.
        view, legal = msgspec.msgpack.decode(msgspec.msgpack.encode((view, legal)))
        self._imports.activate()
        self._call_frame = None
        self._thread_id = get_ident()
        if sys.getprofile() is None:
            sys.setprofile(self._capture_frame)
        try:
            action = self._choose(view, legal)
        except BaseException as error:
            raise self._to_strategy_error(error, self._defined_at) from None
        finally:
            self._thread_id = None
            if sys.getprofile() == self._capture_frame:
                sys.setprofile(None)
        try:
            return msgspec.json.decode(msgspec.json.encode(action), type=Action)
        except (TypeError, ValueError, RecursionError, msgspec.MsgspecError):
            problem = (
                f"{self.function} returned {reprlib.repr(action)} instead of {EXPECTED_ACTION}"
            )
            raise StrategyError(self.with_location(problem)) from None

    def _capture_frame(self, frame: FrameType, event: str, _: object) -> None:
        """Keep the frame of the user's function, and stop profiling.

        After the call, that frame still holds the line that returned, at no cost for tracing.
        """
        if event == "call" and frame.f_code.co_filename == self._function_filename:
            self._call_frame = frame
            sys.setprofile(None)

    def location(self) -> str:
        frames = sys._current_frames()  # pyright: ignore[reportPrivateUsage]
        if running := frames.get(self._thread_id or 0):
            for frame, line in traceback.walk_stack(running):
                if self._is_user_file(frame.f_code.co_filename):
                    return self._format_location(frame.f_code.co_filename, line)
        if frame := self._call_frame:
            return self._format_location(frame.f_code.co_filename, frame.f_lineno)
        return self._defined_at

    def _to_strategy_error(self, error: BaseException, location: str) -> StrategyError:
        """Describe `error` at the innermost line that the user wrote, or else at `location`."""
        for frame, line in traceback.walk_tb(error.__traceback__):
            if self._is_user_file(frame.f_code.co_filename):
                location = self._format_location(frame.f_code.co_filename, line)
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and self._is_user_file(error.filename or ""):
            location = self._format_location(error.filename or "", error.lineno)
            problem = f"{kind}: {error.msg}"
        elif isinstance(error, SystemExit):
            problem = f"it called exit({'' if error.code is None else repr(error.code)})"
        else:
            problem = f"{kind}: {error}" if str(error) else kind
        return StrategyError(format_fault(location, problem))

    def _is_user_file(self, filename: str) -> bool:
        return filename == self._filename or self._imports.is_user_file(filename)

    def _format_location(self, filename: str, line: int | None) -> str:
        """Return "FILE, line N", with the path as the user has typed it."""
        if filename == self._filename:
            filename = self.file
        elif self._imports.is_user_file(filename):
            relative = Path(filename).relative_to(self._imports.folder)
            filename = str(Path(self.file).parent / relative)
        return f"{filename}, line {line}" if line else filename

    def close(self) -> None:
        self._imports.close()
        sys.modules.pop(self._module.__name__, None)


class ImportScope:
    """The modules in one strategy's folder, which are swapped in and out of `sys.modules`.

    Two entries of a contest may each have a `cards.py`, and each must import its own.
    """

    _active: ClassVar["ImportScope | None"] = None
    _lock: ClassVar = Lock()

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._modules_before: set[str] = set()
        self._module_count = 0

    def activate(self) -> None:
        """Make `import` find this folder's modules, until another scope is activated."""
        with self._lock:
            if ImportScope._active is self:
                return
            if ImportScope._active:
                ImportScope._active._deactivate()
            ImportScope._active = self
            self._modules_before = self._modules_before or set(sys.modules)
            sys.path.insert(0, str(self.folder))
            sys.modules.update(self._modules)
            self._module_count = len(sys.modules)

    def close(self) -> None:
        with self._lock:
            if ImportScope._active is self:
                self._deactivate()
                ImportScope._active = None

    def _deactivate(self) -> None:
        if len(sys.modules) != self._module_count:  # something has been imported
            for name in sys.modules.keys() - self._modules_before:
                if self._is_local_module(name):
                    self._modules[name] = sys.modules[name]
        for name in self._modules:
            sys.modules.pop(name, None)
        if str(self.folder) in sys.path:
            sys.path.remove(str(self.folder))

    def _is_local_module(self, name: str) -> bool:
        # Go by the top-level package, so that a library in a .venv under the folder is not local.
        package = name.partition(".")[0]
        module = sys.modules.get(package)
        paths = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
        in_folder = any(path and Path(path).parent == self.folder for path in paths)
        return in_folder and package != "cardhall" and getattr(module, "__spec__", None) is not None

    def is_user_file(self, filename: str) -> bool:
        """Return whether a source file is the user's, rather than a library's or cardhall's."""
        path = Path(filename)
        libraries = (Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"), Path(__file__).parent)
        return (
            path.is_relative_to(self.folder)
            and "site-packages" not in path.relative_to(self.folder).parts
            and not any(map(path.is_relative_to, libraries))
        )


def _to_utf8(source: bytes) -> bytes:
    """Convert UTF-16, which Windows PowerShell's `>` writes and Python cannot compile."""
    return source.decode("utf-16").encode() if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source
