"""A tool that hangs for good must not stop the rest of the process."""

import subprocess
import sys

PROGRAM = """
import ctypes, sys, threading, time
from pytest_bfcl.tools.tool_thread import _interrupt

blocked = threading.Thread(target=threading.Event().wait, daemon=True)
blocked.start()
time.sleep(0.05)
_interrupt(ctypes.c_ulong(blocked.ident))
sys.setprofile(lambda *_: None)
print((lambda: "went on")())
"""


def test_profiled_code_goes_on_after_a_blocked_thread_was_interrupted():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, timeout=60)
    assert done.stdout.strip() == b"went on"
