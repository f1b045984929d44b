"""Python 3.13's prompt, which takes a pasted block as a whole, in a terminal."""

import os
import pty
import select
import subprocess
from contextlib import contextmanager

READY = b"\x1b[?2004h"  # The prompt turns bracketed paste on whenever it waits for input.


@contextmanager
def prompt(python, folder):
    """Gives a function that pastes a block, presses Enter, and returns what the block showed."""
    terminal, its_end = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "HOME": str(folder)}
    ends = {"stdin": its_end, "stdout": its_end, "stderr": its_end}
    process = subprocess.Popen([python, "-q"], cwd=folder, env=environment, **ends)
    os.close(its_end)

    def wait():
        screen = b""
        while READY not in screen:
            assert select.select([terminal], [], [], 600)[0], screen
            screen += os.read(terminal, 65536)

    def paste(block):
        os.write(terminal, f"\x1b[200~{block}\n\x1b[201~\r".encode())
        wait()
        return shown.read()

    try:
        with open(folder / "shown.txt", "w+", encoding="utf-8") as shown:
            wait()
            # On the screen, the output would be mixed with the echo of the input.
            paste("import sys; sys.stdout = sys.stderr = open('shown.txt', 'w', 1, 'utf-8')")
            yield paste
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
