"""A quicker `Programs` for the same scripts: only a command that hosts gets a real process."""

from support import commands
from support.programs import Programs


class InProcess(Programs):
    def serve(self, *flags):
        """Each flag has a value, and is `--data` or a field of the server's `Settings`."""
        settings = {
            flag[2:]: str(value) for flag, value in zip(flags[::2], flags[1::2], strict=True)
        }
        return self.keep(commands.ServedHall(settings.pop("data"), **settings))

    def start(self, *arguments, env):
        if "--bind" in arguments:
            return super().start(*arguments, env=env)
        return _PipedCommand(arguments, env)


class _PipedCommand:
    """Collects what is typed, and runs the command when its input ends."""

    def __init__(self, arguments, env):
        self._arguments, self._env = arguments, env
        self._input = ""

    def type(self, line):
        self._input += f"{line}\n"

    def end_input(self):
        self._result = commands.run(
            *self._arguments, input=self._input, env=self._env, one_stream=True
        )
        self.output = self._result.stdout

    def finish(self):
        return self._result.returncode
