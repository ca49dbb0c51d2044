"""For tests that start a process, and wait for it."""

import os
import signal

PATIENCE = 300
"""The seconds after which a wait counts as a hang. A busy machine must never need so many."""


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


INTERRUPTIBLE = {"preexec_fn": _heed_ctrl_c} if os.name == "posix" else {}
"""Options for Popen. Under a shell's `&`, the tests and their children would ignore Ctrl-C."""
