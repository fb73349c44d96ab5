"""Runs a program that the kernel kills when its parent ends, even by `kill -9`.

This file is also a script, which asks for that signal and then becomes the program. util-linux's
`setpriv --pdeathsig` does the same, but calls `capset`, which the hardened unit forbids.
"""

import os
import sys

PR_SET_PDEATHSIG = 1
SIGKILL = 9


def tethered(*command: str) -> tuple[str, ...]:
    """Run the result from the main thread: the signal comes when the starting thread ends."""
    return (sys.executable, "-I", "-S", __file__, str(os.getpid()), *command)


def _become(parent: int, command: list[str]) -> None:
    import ctypes

    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(SIGKILL))
    # A parent that has ended already will cause no signal.
    if os.getppid() == parent:
        os.execv(command[0], command)


if __name__ == "__main__":
    _become(int(sys.argv[1]), sys.argv[2:])
