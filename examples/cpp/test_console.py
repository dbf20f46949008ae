"""Scripted sessions with the console example: CONSOLE=path/to/console pytest examples/cpp"""

import contextlib
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

CONSOLE = os.environ["CONSOLE"]
PATTERNS = Path(__file__).parent.parent / "patterns"
LOAD_GUN = f"load {PATTERNS / 'glidergun.life'}"

Frame = tuple[list[str], int]


def frames(output: str) -> list[Frame]:
    """Each board that was drawn, as its rows and its generation."""
    found = re.findall(r"((?:^[.O]+\n)+)generation (\d+), population (\d+)", output, re.MULTILINE)
    assert all(board.count("O") == int(population) for board, _, population in found)
    return [(board.split(), int(generation)) for board, generation, _ in found]


def session(*commands: str, size: str | None = None) -> tuple[list[Frame], list[str]]:
    """The frames and the error lines. Input ends with no `quit` and no line feed."""
    done = subprocess.run(
        [CONSOLE, size] if size else [CONSOLE],
        input="\n".join(commands),
        capture_output=True,
        text=True,
        check=True,
        timeout=60,
    )
    return frames(done.stdout), done.stderr.splitlines()


def test_the_board_starts_empty_at_75_by_25() -> None:
    assert session("show", "quit", "show") == ([(["." * 75] * 25, 0)], [])
    assert session() == ([], [])


def test_edges_are_dead_and_changes_can_be_undone() -> None:
    drawn, errors = session(
        "toggle 0 0", "toggle 1 0", "toggle 2 0", "step", "undo", "undo", "redo", size="4x3"
    )
    blinker = (["OOO.", "....", "...."], 0)
    clipped = ([".O..", ".O..", "...."], 1)
    assert drawn[2:] == [blinker, clipped, blinker, drawn[1], blinker]
    assert not errors


def test_the_repeaters_repeat_every_30_generations() -> None:
    drawn, _ = session(f"load {PATTERNS / 'repeaters.life'}", *["step"] * 30)
    assert [generation for board, generation in drawn if board == drawn[0][0]] == [0, 30]


def test_the_gun_fires_for_ever() -> None:
    (start, early, late), _ = session(LOAD_GUN, "step 300", "step 3000")
    assert "".join(early[0]).count("O") > "".join(start[0]).count("O")
    assert late == (early[0], 3300)


def test_the_objects_are_listed_with_their_places() -> None:
    cells = ["1 1", "2 1", "1 2", "2 2", "10 5", "11 5", "12 5", "30 20"]
    script = "\n".join(["objects", *(f"toggle {cell}" for cell in cells), "objects"])
    lines = subprocess.check_output([CONSOLE], input=script, text=True, timeout=60).splitlines()
    assert lines[0] == "no objects"
    assert sorted(lines[-3:]) == [
        "1 1: block, still life",
        "10 5: blinker, oscillator, period 2",
        "30 20: unsettled",
    ]


def test_a_saved_board_comes_back_in_place(tmp_path: Path) -> None:
    path = tmp_path / "my gun.life"
    saved, _ = session(LOAD_GUN, "step 47", "toggle 74 24", f"save {path}")
    assert path.read_text().startswith("#Life 1.05")
    assert session(f"load {path}")[0][0][0] == saved[-1][0]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fly", "fly"),
        ("load", "help"),
        ("load missing.life", "missing.life"),
        (f"load {__file__}", "test_console.py"),
        (LOAD_GUN, "fit"),
        ("save missing/board.life", "missing/board.life"),
        ("step -1", "step [N]"),
        ("step 2 3", "step [N]"),
        ("step 99999999999999999999", "step [N]"),
        ("toggle 1", "toggle X Y"),
        ("toggle 2 0", "outside"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(command: str, cause: str) -> None:
    drawn, (error,) = session("toggle 1 0", "", command, " show \r", size="2x1")
    assert drawn == [([".O"], 0)] * 2
    assert cause in error


@pytest.mark.parametrize("size", ["75", "0x5", "-1x5", "5x5x5", "9223372036854775808x5"])
def test_a_bad_size_is_refused(size: str) -> None:
    with pytest.raises(subprocess.CalledProcessError) as failure:
        session(size=size)
    assert failure.value.returncode == 1
    assert failure.value.stderr.startswith("error: ")


@pytest.mark.parametrize("command", ["run", f"step {10**18}"])
def test_an_interrupt_returns_to_the_prompt(command: str, tmp_path: Path) -> None:
    script, screen = tmp_path / "script", tmp_path / "screen"
    # A board that settled would jump to the last generation before it could be interrupted.
    chaos = tmp_path / "chaos.rle"
    chaos.write_text("x = 3, y = 3, rule = B234/S34\nb2o$2o$bo!")
    script.write_text(f"load {chaos}\n{command}\nshow\n")
    with script.open() as stdin, screen.open("w") as stdout:
        console = subprocess.Popen([CONSOLE], stdin=stdin, stdout=stdout)
    try:
        for _ in range(100):
            with contextlib.suppress(subprocess.TimeoutExpired):
                console.wait(0.3)
            # Once it has drawn, it is catching interrupts. One that comes too early is ignored.
            if screen.stat().st_size:
                console.send_signal(signal.SIGINT)
        assert console.returncode == 0
    finally:
        console.kill()

    output = screen.read_text()
    board, generation = frames(output)[-1]
    assert f"stopped at generation {generation}\n" in output
    assert generation > 0
    assert session(f"load {chaos}", f"step {generation}")[0][-1] == (board, generation)
