"""Firefox and WebKit, which Playwright cannot drive as the system has them.

Each can `go` to an address, `run` a script, `perform` WebDriver's actions and take a `picture`.
"""

import base64
import json
import os
import socket
from contextlib import ExitStack, closing, suppress
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from support.programs import PATIENCE, Program, eventually


class Firefox:
    """By WebDriver BiDi."""

    def __init__(self, folder):
        self._open = ExitStack()
        self.close = self._open.close
        # Its calls home go to a proxy that never answers. Loopback is not proxied.
        nowhere = self._open.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        preferences = {"network.proxy.type": 1, "network.dns.disabled": True}
        for scheme in "http", "ssl":
            preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
            preferences[f"network.proxy.{scheme}_port"] = nowhere.getsockname()[1]
        lines = [
            f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()
        ]
        (folder / "user.js").write_text("\n".join(lines))
        command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", 0]
        program = Program(command, env={**os.environ, "HOME": str(folder)})
        address = self._open.enter_context(closing(program)).wait_for(r"on (ws://\S+)")[1]
        self._socket = self._open.enter_context(
            connect(f"{address}/session", proxy=None, max_size=None)
        )
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self._ask("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def run(self, expression):
        how = {"target": self._tab, "awaitPromise": False}
        reply = self._ask("script.evaluate", expression=f"JSON.stringify({expression})", **how)
        return json.loads(reply["result"].get("value", "null"))

    def perform(self, source):
        self._ask("input.performActions", **self._tab, actions=[source])

    def picture(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", **self._tab)["data"])


class WebKit:
    """By classic WebDriver, on a screen of its own."""

    def __init__(self, folder):
        self._open = ExitStack()
        self.close = self._open.close
        screen = Program(["Xvfb", "-displayfd", 1, "-nolisten", "tcp"])
        self._open.callback(screen.process.wait)
        self._open.callback(screen.process.terminate)
        display = screen.wait_for(r"(?m)^\d+$")[0]
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        env = {**os.environ, "DISPLAY": f":{display}", "HOME": str(folder)}
        self._open.enter_context(closing(Program(["WebKitWebDriver", f"--port={port}"], env=env)))
        self._url = f"http://127.0.0.1:{port}"
        eventually(self._is_ready)
        self._url += "/session/" + self._ask("/session", {"capabilities": {}})["sessionId"]
        self._open.callback(self._ask, "", method="DELETE")

    def _is_ready(self):
        with suppress(OSError):
            return self._ask("/status")

    def _ask(self, path, fields=None, method=None):
        body = None if fields is None else json.dumps(fields).encode()
        request = Request(self._url + path, body, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.load(reply)["value"]

    def go(self, url):
        self._ask("/url", {"url": url})

    def run(self, expression):
        return self._ask("/execute/sync", {"script": f"return {expression}", "args": []})

    def perform(self, source):
        self._ask("/actions", {"actions": [source]})

    def picture(self):
        return base64.b64decode(self._ask("/screenshot"))
