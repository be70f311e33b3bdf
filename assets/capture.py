#!/usr/bin/env python3
"""Plays the real game in a pseudo-terminal and draws its screen as PNG pictures.

    pip install pillow pyte
    cargo build --release
    assets/capture.py                 the README's pictures, into assets/pictures
    assets/capture.py --all FOLDER    every screen, at three sizes, dark and light

It needs the DejaVu Sans Mono font. FLINGOBAN names another binary.
"""

import argparse
import fcntl
import os
import select
import struct
import subprocess
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

# Columns and rows.
Size = tuple[int, int]
# Left, top, right and bottom, in halves of a cell.
Halves = tuple[int, int, int, int]

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("FLINGOBAN", ROOT / "target/release/flingoban"))
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15
# Long enough for a hint's spinner to count as output, so that the picture waits for the hint.
QUIET_SECONDS = 0.25
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "end": "\x1b[F",
    "enter": "\r",
    "esc": "\x1b",
    "space": " ",
    "tab": "\t",
    "ctrl-s": "\x13",
}
# Drawn as rectangles, as terminals draw them: fonts leave gaps.
BLOCKS: dict[str, Halves] = {
    "▄": (0, 1, 2, 2),
    "▀": (0, 0, 2, 1),
    "█": (0, 0, 2, 2),
    "▌": (0, 0, 1, 2),
}

# Each screen's command line, and the keys that lead to it. @WORD clicks that word.
SCREENS = {
    "home": ("", ""),
    "browser": ("sokoban-campaign", "down " * 11),
    "search": ("sokoban-tutorial", "/ t h e"),
    "notes": ("sokoban-tutorial", "N"),
    "sokoban": ("sokoban-campaign --level 60", "h enter " * 7 + "h h"),
    "lesson": ("sokoban-tutorial --level 3", ""),
    "cursor": ("sokoban-8x8 --level 1", "x tab space right"),
    "coach": ("sokoban-tutorial --level 5", "up right right down h"),
    "win": ("sokoban-tutorial --level 1", "right right right"),
    "replay": ("sokoban-tutorial --level 1", "right right right v space right right"),
    "fling": ("fling-campaign --level 230", "h h"),
    "holding": ("fling-tutorial --level 1", "space"),
    "help": ("sokoban-tutorial --level 1", "?"),
    "settings": ("", ","),
    "open": ("", "o"),
    "save": ("sokoban-tutorial --level 1", "ctrl-s"),
    "endless": ("", "@Endless right right 4 2"),
    "daily": ("", "@Daily"),
    "arcade": ("", "@Arcade enter space"),
    "paused": ("", "@Arcade enter p"),
    "editor": ("", "@Editor enter"),
}
README = ["sokoban", "fling", "coach"]


def click(screen: pyte.Screen, word: str) -> str:
    row, line = next(
        (row, line) for row, line in enumerate(screen.display, 1) if word in line
    )
    return "".join(f"\x1b[<0;{line.index(word) + 1};{row}{end}" for end in "Mm")


def play(arguments: str, keys: str, size: Size, config: str) -> pyte.Screen:
    """Returns the screen after the keys."""
    screen = pyte.Screen(*size)
    stream = pyte.ByteStream(screen)
    master, slave = os.openpty()
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def settle(patience: float) -> None:
        while select.select([master], [], [], patience)[0]:
            stream.feed(os.read(master, 1 << 16))
            patience = QUIET_SECONDS

    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, ".config/flingoban/config.toml")
        settings.parent.mkdir(parents=True)
        settings.write_text(f"animations = false\n{config}\n")
        variables = {"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        game = subprocess.Popen(
            [BINARY, *arguments.split()],
            env=variables,
            cwd=ROOT,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
        )
        settle(5)
        for key in keys.split():
            codes = click(screen, key[1:]) if key[0] == "@" else KEYS.get(key, key)
            os.write(master, codes.encode())
            settle(QUIET_SECONDS)
        game.kill()
        game.wait()
    os.close(master)
    os.close(slave)
    return screen


def fill(
    draw: ImageDraw.ImageDraw, x: int, y: int, halves: Halves, colour: str
) -> None:
    left, top, right, bottom = halves
    start = x + left * CELL_WIDTH // 2, y + top * CELL_HEIGHT // 2
    end = x + right * CELL_WIDTH // 2 - 1, y + bottom * CELL_HEIGHT // 2 - 1
    draw.rectangle((start, end), colour)


def picture(screen: pyte.Screen, light: bool) -> Image.Image:
    fonts = [
        ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE)
        for weight in ("", "-Bold")
    ]
    ink, paper = ("black", "white") if light else ("#d0d0d0", "black")
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            colours = [
                default if name == "default" else f"#{name}"
                for name, default in ((cell.fg, ink), (cell.bg, paper))
            ]
            front, back = reversed(colours) if cell.reverse else colours
            x, y = column * CELL_WIDTH, row * CELL_HEIGHT
            # The second cell of a wide character is empty, and already painted.
            if cell.data:
                fill(draw, x, y, (0, 0, 4, 2), back)
            if cell.data in BLOCKS:
                fill(draw, x, y, BLOCKS[cell.data], front)
            elif cell.data.strip():
                draw.text((x, y), cell.data, front, fonts[cell.bold])
    return image


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--all", metavar="FOLDER", type=Path)
    folder: Path | None = parser.parse_args().all
    shots: list[tuple[str, str, Size, str]]
    if folder:
        shots = [
            (f"{name}-{size[0]}x{size[1]}-{theme}", name, size, theme)
            for name in SCREENS
            for size in ((80, 24), (120, 40), (200, 60))
            for theme in ("dark", "light")
        ]
    else:
        folder = ROOT / "assets/pictures"
        shots = [(name, name, (122, 38), "dark") for name in README]
    folder.mkdir(parents=True, exist_ok=True)
    for stem, name, size, theme in shots:
        screen = play(*SCREENS[name], size, f'theme = "{theme}"')
        picture(screen, theme == "light").quantize().save(
            folder / f"{stem}.png", optimize=True
        )


if __name__ == "__main__":
    main()
