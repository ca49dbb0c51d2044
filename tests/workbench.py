"""A real workbench in a process of its own, for that package's tests."""

import contextlib
import json
import re
import signal
import subprocess
import urllib.error
import urllib.request

from helpers import COMMAND
from processes import INTERRUPTIBLE, PATIENCE

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, process):
        self.process, line = process, process.stdout.readline()
        assert "http://" in line, process.stderr.read()
        self.address, self.port = re.search(r"(http://127\.0\.0\.1:(\d+))/", line).groups()

    def fetch(self, path, data=None, method=None, **headers):
        request = urllib.request.Request(self.address + path, data, headers, method=method)
        try:
            with _DIRECT.open(request, timeout=PATIENCE) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def ask(self, path, body=None, method=None, **headers):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        status, text = self.fetch(f"/api/{path}", data, method, **headers)
        return status, json.loads(text)

    def answer(self, path, body=None, method=None):
        status, data = self.ask(path, body, method)
        assert status == 200, data
        return data

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE)[1]


def save(path, text):
    """Change a file in one step, as the workbench may look at any moment."""
    draft = path.with_suffix(".draft")
    draft.write_text(text, "utf-8")
    draft.replace(path)


@contextlib.contextmanager
def serving(*flags, folder, command=COMMAND):
    arguments = [*command, "serve", "--port=0", "--no-open", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, cwd=folder, text=True, **pipes, **INTERRUPTIBLE) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
