"""Tries a packaged game as a new player would: it solves a level, and wins one by keys."""

import argparse
import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from dataclasses import dataclass

LEVEL = ["sokoban-tutorial", "--level", "1"]
# A word of that level's title, and the keys that win it: Right, three times.
TITLE = b"First"
WINNING_KEYS = [b"\x1b[C"] * 3
ROWS, COLUMNS = 24, 80
# An emulator on a busy machine is slow.
PATIENCE_SECONDS = 120


def require(condition: bool, failure: str) -> None:
    if not condition:
        sys.exit(f"the trial has failed: {failure}")


@dataclass
class Game:
    command: list[str]
    home: str

    def environment(self) -> dict[str, str]:
        kept = {
            name: value
            for name, value in os.environ.items()
            if name == "PATH" or name.startswith("WINE")
        }
        return kept | {"HOME": self.home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}

    def run(self, *arguments: str) -> str:
        return subprocess.check_output(
            [*self.command, *arguments],
            cwd=self.home,
            env=self.environment(),
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    def is_level_solved(self) -> bool:
        first = self.run("list", LEVEL[0], "--format=json").splitlines()[0]
        return bool(json.loads(first)["solved"])

    def play(self, keys: list[bytes]) -> int:
        """Opens the level in a pseudo-terminal, types the keys, and returns the exit status."""
        child, terminal = pty.fork()
        if child == 0:
            size = struct.pack("4H", ROWS, COLUMNS, 0, 0)
            fcntl.ioctl(pty.STDIN_FILENO, termios.TIOCSWINSZ, size)
            os.chdir(self.home)
            os.execvpe(self.command[0], [*self.command, *LEVEL], self.environment())
        deadline = time.monotonic() + PATIENCE_SECONDS
        shown = b""
        while TITLE not in shown:
            more = read(terminal, deadline)
            require(bool(more), f"the game ended with {shown[-500:]!r}")
            shown += more
        for key in keys:
            os.write(terminal, key)
        while read(terminal, deadline):
            pass
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def read(terminal: int, deadline: float) -> bytes:
    """What the game writes next, which is nothing once it has ended."""
    left = max(0.0, deadline - time.monotonic())
    require(bool(select.select([terminal], [], [], left)[0]), "the game is stuck")
    try:
        return os.read(terminal, 1 << 16)
    except OSError:
        return b""


def try_game(game: Game, version: str) -> None:
    said = game.run("--version").strip()
    require(said == f"flingoban {version}", f"the version is {said!r}")

    large = ["sokoban-campaign", "--level", "100"]
    solved = json.loads(game.run("solve", *large, "--time=60", "--format=json"))
    game.run("verify", *large, "--moves", solved["solution"])

    require(not game.is_level_solved(), "a new player has a solved level")
    status = game.play([*WINNING_KEYS, b"q"])
    require(status == 0, f"the game quit with status {status}")
    require(game.is_level_solved(), "the win by keys was not saved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what runs the game")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        try_game(Game(arguments.command, home), arguments.version)
    print("solved a level, and won one by keys:", *arguments.command)


if __name__ == "__main__":
    main()
