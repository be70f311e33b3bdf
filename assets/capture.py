#!/usr/bin/env python3
"""Plays the real game in a pseudo-terminal, and draws what it shows.

    pip install -r assets/requirements.txt
    cargo build --release
    assets/capture.py                 the docs' pictures and animation, into assets/pictures
    assets/capture.py --all FOLDER    every screen, at three sizes, in several looks

It needs the DejaVu Sans Mono font. FLINGOBAN names another binary.
"""

import argparse
import base64
import fcntl
import io
import itertools
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

# Columns and rows.
Size = tuple[int, int]
# Left, top, right and bottom, in halves of a cell.
Halves = tuple[int, int, int, int]
# A picture, and the seconds for which it shows.
Frame = tuple[Image.Image, float]

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("FLINGOBAN", ROOT / "target/release/flingoban"))
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15
USUAL_SIZE = (80, 24)
# Long enough for a hint's spinner to count as output, so that the picture waits for the hint.
QUIET_SECONDS = 0.6
# For a frame that must come.
LONGEST_WAIT = 10
# An animation has at most this many frames a second, to keep its file small.
FRAME_RATE = 25
# Every frame ends by hiding the cursor.
END_OF_FRAME = b"\x1b[?25l"
KITTY_COMMAND = re.compile(rb"\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\")
NAME_QUERY = b"\x1b[>0q"
KITTY_QUERY = b"a=q"
KITTY_ANSWER = b"\x1bP>|kitty\x1b\\\x1b_Gi=31;OK\x1b\\"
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
    "sokoban": ("sokoban-campaign --level 60", "h enter " * 7 + "h h h"),
    "clue": ("sokoban-journeys --level 20", "h"),
    "lesson": ("sokoban-tutorial --level 3", ""),
    "cursor": ("sokoban-8x8 --level 1", "x tab space right"),
    "coach": ("sokoban-tutorial --level 5", "up right right down h"),
    "win": ("sokoban-tutorial --level 1", "right right right"),
    "replay": ("sokoban-tutorial --level 1", "right right right v space right right"),
    "fling": ("fling-campaign --level 230", "h h h"),
    "holding": ("fling-tutorial --level 1", "space"),
    "help": ("sokoban-tutorial --level 1", "?"),
    "settings": ("", ","),
    "open": ("", "o"),
    "save": ("sokoban-tutorial --level 1", "ctrl-s"),
    "endless": ("", "@Fling @Endless right right 4 2"),
    "daily": ("", "@Daily enter"),
    "arcade": ("", "@Against @Arcade enter space"),
    "paused": ("", "@Against @Arcade enter p"),
    "editor": ("", "@Editor enter"),
}
LOOKS = {
    "images": 'graphics = "auto"',
    "dark": 'graphics = "blocks"',
    "light": 'graphics = "blocks"\ntheme = "light"',
    "mono": 'theme = "mono"',
}
# The docs' pictures: a file's name, its screen and its look.
STILLS = [("images", "sokoban", "images"), ("blocks", "sokoban", "dark")]
# The animation's scenes. After KEY:SECONDS the picture rests for that long.
SCENES = [
    (
        "sokoban-tutorial --level 5",
        "up right right down:1.2 h:3.5 enter:1.2 h:3.5 h:2 h:2.2 H:2",
    ),
    ("fling-campaign --level 40", "h:3.5 h:2 h:2.2 H:2"),
]


class Terminal(pyte.Screen):
    """A screen that also has as much of kitty's graphics protocol as the game uses."""

    def __init__(self, size: Size) -> None:
        super().__init__(*size)
        self.stream = pyte.ByteStream(self)
        self.files: dict[str, bytes] = {}
        self.receiving = ""
        # By number: the depth, the top left corner and the pixels.
        self.placements: dict[str, tuple[int, tuple[int, int], Image.Image]] = {}

    def feed(self, frame: bytes) -> None:
        parts = KITTY_COMMAND.split(frame.replace(NAME_QUERY, b""))
        self.stream.feed(parts[0])
        for keys, payload, text in zip(parts[1::3], parts[2::3], parts[3::3]):
            self.obey(dict(key.split("=") for key in keys.decode().split(",")), payload)
            self.stream.feed(text)

    def obey(self, keys: dict[str, str], payload: bytes) -> None:
        match keys:
            case {"a": "t", "i": image}:
                self.receiving, self.files[image] = image, base64.b64decode(payload)
            case {"m": _}:
                self.files[self.receiving] += base64.b64decode(payload)
            case {"a": "p", "i": image, "p": number}:
                sprite = Image.open(io.BytesIO(self.files[image])).convert("RGBA")
                if "w" in keys:
                    x, y, width, height = (int(keys[name]) for name in "xywh")
                    sprite = sprite.crop((x, y, x + width, y + height))
                left = self.cursor.x * CELL_WIDTH + int(keys["X"])
                top = self.cursor.y * CELL_HEIGHT + int(keys["Y"])
                self.placements[number] = (int(keys["z"]), (left, top), sprite)
            case {"a": "d", "p": number}:
                del self.placements[number]
            case {"a": "d"}:
                self.placements.clear()


def codes(screen: Terminal, key: str) -> bytes:
    if key[0] != "@":
        return KEYS.get(key, key).encode()
    rows = enumerate(screen.display, 1)
    row, line = next((row, line) for row, line in rows if key[1:] in line)
    column = line.index(key[1:]) + 1
    return "".join(f"\x1b[<0;{column};{row}{end}" for end in "Mm").encode()


def read_frames(master: int) -> list[tuple[bytes, float]]:
    """Returns each frame with the time of its coming, once the game has gone quiet."""
    frames: list[tuple[bytes, float]] = []
    rest, is_due = b"", True
    while select.select([master], [], [], LONGEST_WAIT if is_due else QUIET_SECONDS)[0]:
        *whole, rest = (rest + os.read(master, 1 << 16)).split(END_OF_FRAME)
        frames += [(frame, time.monotonic()) for frame in whole]
        is_asked = any(KITTY_QUERY in frame for frame in whole)
        if is_asked:
            os.write(master, KITTY_ANSWER)
        is_due = is_asked or bool(rest)
    return frames


def watch(
    arguments: str, keys: str, size: Size, config: str
) -> Iterator[tuple[Terminal, float]]:
    """Plays the keys. Yields the screen at each frame, with the seconds that it lasts."""
    screen = Terminal(size)
    master, slave = os.openpty()
    window = size[1], size[0], size[0] * CELL_WIDTH, size[1] * CELL_HEIGHT
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", *window))

    def follow(rest: float) -> Iterator[tuple[Terminal, float]]:
        frames = read_frames(master)
        gaps = [b[1] - a[1] for a, b in itertools.pairwise(frames)]
        for (frame, _), seconds in zip(frames, [*gaps, rest]):
            screen.feed(frame)
            yield screen, seconds

    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, ".config/flingoban/config.toml")
        settings.parent.mkdir(parents=True)
        # A running clock would never let the game go quiet.
        settings.write_text(f"clock = false\n{config}\n")
        game = subprocess.Popen(
            [BINARY, *arguments.split()],
            env={"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"},
            cwd=ROOT,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
        )
        try:
            yield list(follow(1))[-1]
            for word in keys.split():
                key, _, rest = word.partition(":")
                os.write(master, codes(screen, key))
                yield from follow(float(rest or 0.15))
        finally:
            game.kill()
            game.wait()
            os.close(master)
            os.close(slave)


def play(arguments: str, keys: str, size: Size, config: str) -> Terminal:
    """Returns the screen after the keys."""
    return list(watch(arguments, keys, size, f"animations = false\n{config}"))[-1][0]


def fill(
    draw: ImageDraw.ImageDraw, x: int, y: int, halves: Halves, colour: str
) -> None:
    left, top, right, bottom = halves
    start = x + left * CELL_WIDTH // 2, y + top * CELL_HEIGHT // 2
    end = x + right * CELL_WIDTH // 2 - 1, y + bottom * CELL_HEIGHT // 2 - 1
    draw.rectangle((start, end), colour)


def picture(screen: Terminal) -> Image.Image:
    fonts = [
        ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE)
        for weight in ("", "-Bold")
    ]
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            colours = [
                default if name == "default" else f"#{name}"
                for name, default in ((cell.fg, "#d0d0d0"), (cell.bg, "black"))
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
    for _, corner, sprite in sorted(screen.placements.values(), key=lambda it: it[0]):
        image.paste(sprite, corner, sprite)
    return image


def animate(path: Path) -> None:
    frames: list[Frame] = []
    for scene in SCENES:
        missed = 0.0
        for screen, seconds in watch(*scene, USUAL_SIZE, LOOKS["images"]):
            missed += seconds
            if missed * FRAME_RATE >= 1:
                frames.append((picture(screen), missed))
                missed = 0
    # With one palette for all, a pixel that stays the same is not stored again.
    resting = [image for image, seconds in frames if seconds >= 1]
    width, height = resting[0].size
    strip = Image.new("RGB", (width, height * len(resting)))
    for index, image in enumerate(resting):
        strip.paste(image, (0, height * index))
    palette = reduced(strip)
    first, *others = (
        image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames
    )
    times = [round(seconds * 1000, -1) for _, seconds in frames]
    first.save(path, save_all=True, append_images=others, duration=times, loop=0)


def reduced(image: Image.Image) -> Image.Image:
    """The picture in 255 colours, which leaves one to mean "unchanged"."""
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--all", metavar="FOLDER", type=Path)
    folder: Path | None = parser.parse_args().all
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        sizes = [USUAL_SIZE, (120, 40), (200, 60)]
        shots = [
            (f"{name}-{size[0]}x{size[1]}-{look}", name, size, look)
            for name, size, look in itertools.product(SCREENS, sizes, LOOKS)
        ]
    else:
        folder = ROOT / "assets/pictures"
        shots = [(stem, name, USUAL_SIZE, look) for stem, name, look in STILLS]
        animate(folder / "play.gif")
    for stem, name, size, look in shots:
        screen = play(*SCREENS[name], size, LOOKS[look])
        reduced(picture(screen)).save(folder / f"{stem}.png", optimize=True)


if __name__ == "__main__":
    main()
