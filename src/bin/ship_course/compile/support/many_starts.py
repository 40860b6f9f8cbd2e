"""Shows many of a game's fleets in one interpreter.

The arguments are the submission's folder, the game's folder, its module, and the answers to type.
Each line of input lists starts, with commas between them, and the arguments of each. What a start
prints until it asks for more is passed on, with a NUL after it.
"""

import io
import os
import runpy
import sys
import time


class Keyboard(io.StringIO):
    def readline(self, size: int = -1) -> str:
        # The exit comes before the q, for a game that catches everything and asks again.
        line = super().readline(size)
        if line == "exit\n":
            sys.exit()
        if not line:
            os._exit(1)
        return line


def start(folder: str, module: str, answers: list, arguments: list) -> None:
    sys.argv = [module, *arguments]
    sys.stdin = Keyboard("\n".join([*answers, "exit", "q", ""]))
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except BaseException:
        pass  # However it ends, what it has printed is all that counts.
    # The next start must import the student's modules afresh.
    for name, loaded in list(sys.modules.items()):
        if str(getattr(loaded, "__file__", "")).startswith(folder):
            del sys.modules[name]


def main() -> None:
    submission, folder, module, *answers = sys.argv[1:]
    sys.path[0] = os.path.abspath(folder)
    # Pausing and clearing the screen change no fleet.
    time.sleep = os.system = lambda _: 0
    requests = sys.stdin
    sys.stdout.reconfigure(line_buffering=False)
    print("ready", flush=True)
    for line in requests:
        for arguments in line.split(","):
            start(submission, module, answers, arguments.split())
            print(end="\0")
        print("\nready", flush=True)


main()
