"""Take the figures of docs/performance.md, and print its tables.

    python3 benches/report.py GOLLY_PATTERNS [ROUNDS] [--only SECTION...]

GOLLY_PATTERNS is the folder with Golly's metacatacryst.mc and metapixel-galaxy.mc.gz. It needs
bgolly, GNU time, a C compiler, Node with the wasm32 target, and pip and NumPy in this Python.
On a CPU with AVX-512, everything is built and timed a second time with AVX2 alone.
Each round takes every figure of a section once, so that a ratio is of two neighbours in time.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
BENCH = ["cargo", "bench", "--quiet", "--bench", "speed", "--"]
# BEST stands for a build's best back end, here and in the names of figures.
BENCHMARKS = (
    "^(step/(rewrite|plain.c|BEST|sse2)|steps|board|short|rules/BEST|surfaces/life"
    "|batch|bitmap|paint|history|census)/|^plane/(gun|1024)"
)
SIZES = ["75x25", "64x64", "256x256", "1000x1000", "1024x1024", "1920x1080", "4096x4096"]
SIZES += ["8192x8192", "8x100000", "300000x8"]
SURFACES = ["Tn+5,n", "Tn,n+5", "Kn*,n", "Kn,n*+1", "Cn,n", "Sn"]
SOUPS = 20_000
ONE_CORE = ["--json", "--threads=1"]

Word = str | int | Path
Figures = dict[str, float]
# A figure's name, or the names of two to divide.
Cell = str | tuple[str, str]


def output_of(*command: Word, **variables: str) -> str:
    words, env = [str(word) for word in command], os.environ | variables
    return subprocess.run(words, check=True, cwd=ROOT, env=env, stdout=PIPE, text=True).stdout


@dataclass
class Build:
    """The project as compiled with some variables, and a folder for what is made from it."""

    backend: str
    variables: dict[str, str]
    scratch: Path
    golly_patterns: Path

    def run(self, *command: Word, **variables: str) -> str:
        return output_of(*command, **self.variables, **variables)

    def release(self) -> Path:
        """The folder with the command and the C library, which it builds if need be."""
        self.run("cargo", "build", "--quiet", "--release")
        return Path(self.variables.get("CARGO_TARGET_DIR", TARGET)) / "release"


def library(build: Build) -> Figures:
    """Criterion's medians: 10^9 cell updates a second, or else milliseconds."""
    home = build.scratch / "criterion"
    brief = ["--warm-up-time=0.05", "--measurement-time=0.1", "--nresamples=1001", "--noplot"]
    build.run(*BENCH, *brief, BENCHMARKS.replace("BEST", build.backend), CRITERION_HOME=str(home))
    figures: Figures = {}
    for path in home.glob("**/new/benchmark.json"):
        benchmark = json.loads(path.read_text())
        estimates = json.loads(path.with_name("estimates.json").read_text())
        nanoseconds = estimates["median"]["point_estimate"]
        cells = (benchmark["throughput"] or {}).get("Elements")
        figure = cells / nanoseconds if cells else nanoseconds / 1e6
        name = benchmark["full_id"]
        figures[name] = figures[name.replace(f"/{build.backend}/", "/BEST/")] = figure
    return figures


def timed(name: str, *commands: Sequence[Word]) -> Figures:
    """The seconds that some processes take side by side, and the greatest peak of memory."""
    # A child of this process would count Python's memory as its own. The space parts the figure
    # from whatever the command printed last.
    watched = [["time", "--format= %M", *map(str, command)] for command in commands]
    start = time.perf_counter()
    children = [subprocess.Popen(it, stdout=DEVNULL, stderr=PIPE, text=True) for it in watched]
    reports = [child.communicate()[1] for child in children]
    seconds = time.perf_counter() - start
    if any(child.returncode for child in children):
        raise SystemExit(f"{name} failed: {''.join(reports)}")
    return {name: seconds, f"{name} MB": max(int(it.split()[-1]) for it in reports) * 1024 / 1e6}


def soup(build: Build, side: int) -> Path:
    path = build.scratch / f"{side}.rle"
    fill = ["--random", "0.5", "--size", f"{side}x{side}", "--edges", "plane"]
    if not path.exists():
        output_of(build.release() / "life", "run", *fill, "-n", 0, "-o", path)
    return path


def beside_golly(build: Build) -> Figures:
    scratch, patterns, release = build.scratch, build.golly_patterns, build.release()
    life = release / "life"
    sources: list[Word] = ["-Iinclude", "benches/single_steps.c", release / "liblife.a", "-lm"]
    output_of("cc", "-O2", "-Wall", "-Wextra", "-Werror", *sources, "-o", scratch / "single_steps")

    figures: Figures = {}
    for name, path, generations in [
        ("soup", soup(build, 768), 2**20),
        ("metacatacryst", patterns / "metacatacryst.mc", 2**32),
        ("galaxy", patterns / "metapixel-galaxy.mc.gz", 2**20),
    ]:
        leap: list[Word] = ["-i", generations, "-m", generations, path]
        figures |= timed(f"golly/{name}", ["bgolly", "-a", "HashLife", "-M", 4000, *leap])
        figures |= timed(f"life/{name}", [life, "run", path, "-n", generations, *ONE_CORE])

    acorn = scratch / "acorn.rle"
    output_of(life, "run", "acorn", "-n", 0, "-o", acorn)
    for name, path, steps in [("steps", soup(build, 1000), 5000), ("acorn", acorn, 100_000)]:
        figures |= timed(f"golly/{name}", ["bgolly", "-a", "QuickLife", "-i", 1, "-m", steps, path])
        figures |= timed(f"life/{name}", [scratch / "single_steps", path, steps])

    large, saved = soup(build, 4096), scratch / "saved.rle"
    figures |= timed("golly/rle", ["bgolly", "-m", 0, "-o", saved, large])
    return figures | timed("life/rle", [life, "run", large, "-n", 0, "--threads=1", "-o", saved])


def threads(build: Build) -> Figures:
    life = build.release() / "life"
    figures: Figures = {}
    for count in [1, 2]:
        name = f"search/{count}"
        search: list[Word] = [life, "search", "--soups", SOUPS, "--seed", "bench"]
        figures[name] = SOUPS / timed(name, [*search, "--threads", count])[name]
    # Too few generations to settle, after which a run jumps and twice as many cost no more.
    run: list[Word] = [life, "run", "--random=0.5", "--size=16384x16384", "--json", "-n"]
    figures |= timed("processes", [*run, 500, "--threads=1"], [*run, 500, "--threads=1"])
    figures |= timed("threads", [*run, 1000, "--threads=2"])
    return figures | timed(
        "huge", [life, "run", "--random=0.5", "--size=65536x65536", "-n32", *ONE_CORE]
    )


def python(build: Build) -> Figures:
    package = build.scratch / "python"
    if not package.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        build.run(*pip, "--target", package, ROOT)
    text = build.run(sys.executable, "bindings/python/benches/step.py", PYTHONPATH=str(package))
    figures: Figures = {}
    for shape, generations, theirs, ours in re.findall(r"(\(.*\)) +(\d+) +(\S+) +(\S+)", text):
        figures[f"numpy/{shape}/{generations}"] = float(theirs)
        figures[f"python/{shape}/{generations}"] = float(ours)
    for boards, times in re.findall(r"(\d+ of \S+)(.*)", text):
        calls = ["measure", "as measured", "settle", "as settled"]
        for call, figure in zip(calls, times.split(), strict=True):
            figures[f"{call}/{boards}"] = float(figure)
    return figures


def wasm(build: Build) -> Figures:
    figures: Figures = {}
    text = build.run("node", "examples/web/bench/run.js")
    for size, scalar, simd in re.findall(r"step +(\d+x\d+) +(\S+) +(\S+)", text):
        figures |= {f"wasm/{size}": float(scalar), f"simd128/{size}": float(simd)}
    return figures


def summary(rounds: list[Figures], cell: Cell) -> str:
    """The median, and half the range as a share of it. What this CPU cannot run is left empty."""
    top, bottom = (cell, None) if isinstance(cell, str) else cell
    values = [it[top] / (it[bottom] if bottom else 1) for it in rounds if top in it]
    if not values:
        return ""
    median = statistics.median(values)
    rounded = float(f"{median:.3g}" if median >= 100 else f"{median:.2g}")
    digits = f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"
    return f"{digits} ±{(max(values) - min(values)) / 2 / median:.0%}"


def label(size: str) -> str:
    cols, rows = size.split("x")
    return f"{cols}²" if cols == rows else f"{cols}×{rows}"


@dataclass
class Tables:
    """The rounds of figures of each build, by the name of its best back end."""

    rounds: dict[str, list[Figures]]

    def print(self, heads: Sequence[str], rows: Iterable[tuple[str, Sequence[Cell]]]) -> None:
        """A column is repeated for each build, unless its head starts with `=`."""
        builds = list(self.rounds)
        columns: list[tuple[str, int, str]] = []
        for index, head in enumerate(heads[1:]):
            if head.startswith("=") or len(builds) == 1:
                columns.append((head.removeprefix("="), index, builds[0]))
            else:
                columns += [(f"{head} (`{build}`)", index, build) for build in builds]
        print("|", " | ".join([heads[0], *(head for head, _, _ in columns)]), "|")
        print("| ---" + " | ---:" * len(columns), "|")
        for head, cells in rows:
            figures = (summary(self.rounds[build], cells[index]) for _, index, build in columns)
            print("|", " | ".join([head, *figures]), "|")
        print(flush=True)

    def print_by_size(
        self, heads: list[str], sizes: list[str], cells: Callable[[str], Sequence[Cell]]
    ) -> None:
        self.print(heads, [(label(size), cells(size)) for size in sizes])


def versus(slow: str, fast: str) -> list[Cell]:
    return [slow, fast, (slow, fast)]


def print_library(tables: Tables) -> None:
    steppers = ["rewrite", "plain.c", "BEST", "sse2"]
    heads = ["Size", "Rewrite", "Plain C", "`life()`", "=`life()` (`sse2`)"]
    tables.print_by_size(heads, SIZES, lambda size: [f"step/{name}/{size}" for name in steppers])

    sizes = ["32x32", "75x25", "64x64", "100x100", "128x64", "256x256", "300x300", "1000x1000"]
    sizes += ["1024x1024", "1920x1080", "4096x4096", "4097x4099", "16384x16384"]
    heads = ["Size", "`steps`", "`Board`"]
    tables.print_by_size(heads, sizes, lambda it: [f"steps/{it}", f"board/life/{it}"])

    heads = ["`Board::advance`", "By 7", "By 210"]
    sizes = ["32x32", "75x25", "16x200"]
    tables.print_by_size(heads, sizes, lambda it: [f"short/{it}/7", f"short/{it}/210"])

    rules = ["B3/S23", "B1358/S0247", "B3/S2-i34q"]
    tables.print(
        ["Rule", "`Board` at 1024²"], [(it, [f"rules/BEST/{it}/1024x1024"]) for it in rules]
    )

    def shares(grid: str) -> list[Cell]:
        def name(spelling: str, side: str) -> str:
            return "surfaces/life/" + spelling.replace("n", side)

        return [(name(grid, side), name("Tn,n", side)) for side in ["1024", "4096"]]

    heads = ["Share of the torus's rate", "1024²", "4096²"]
    tables.print(heads, [(f"`:{grid}`", shares(grid)) for grid in SURFACES])

    tables.print(
        ["Boards, generations", "`steps_batch`", "`steps` on each"],
        [
            (f"{label(size)}, {n}", [f"batch/together/{size}/{n}", f"batch/singly/{size}/{n}"])
            for n in [1, 100]
            for size in ["8x8", "25x25", "32x32"]
        ],
    )
    tables.print_by_size(
        ["`Bitmap::step`", "Rows", "Pages"],
        ["128x64", "1024x1024", "1920x1080"],
        lambda size: [f"bitmap/RowsHighFirst/{size}", f"bitmap/Pages/{size}"],
    )

    views = {
        "size 1, zoom 0": "A pixel a cell",
        "size 2, zoom 0": "Cells of 2 pixels",
        "size 3, zoom 0": "Cells of 3 pixels",
        "size 8, zoom 0": "Cells of 8 pixels",
        "size 1, zoom 1": "2×2 cells a pixel",
        "size 1, zoom 2": "4×4 cells a pixel",
    }
    tables.print(
        ["View", "ms", "Times `memset`"],
        [(view, [f"paint/{it}", (f"paint/{it}", "paint/memset")]) for it, view in views.items()],
    )

    steps = "5000 single steps of 1024x1024"
    others: dict[str, Cell] = {
        "The Gosper gun to generation 10^17, ms": "plane/gun to 10^17",
        "100 single steps of a 1024² soup on the plane, ms": (
            "plane/1024x1024 soup, 100 single steps"
        ),
        "A 1024² board's single steps: time with history, over time without": (
            f"history/on, {steps}",
            f"history/off, {steps}",
        ),
        "The census of a 1024² soup's ash, ms": "census/ash of 1024x1024",
    }
    tables.print(["Work", "Figure"], [(work, [cell]) for work, cell in others.items()])


def print_beside_golly(tables: Tables) -> None:
    works = {
        "soup": "A 768² soup to 2^20",
        "metacatacryst": "Metacatacryst to 2^32",
        "galaxy": "Metapixel galaxy to 2^20",
        "steps": "A 1000² soup, 5,000 single steps",
        "acorn": "The acorn, 100,000 single steps",
        "rle": "A 4096² soup, loaded and saved as RLE",
    }
    tables.print(
        ["Work", "=`bgolly`, s", "Ours, s", "Times as fast", "=`bgolly`, MB", "=Ours, MB"],
        [
            (work, [*versus(f"golly/{it}", f"life/{it}"), f"golly/{it} MB", f"life/{it} MB"])
            for it, work in works.items()
        ],
    )


def print_threads(tables: Tables) -> None:
    works: dict[str, Cell] = {
        "Soups searched in a second, on one thread": "search/1",
        "Two threads' rate of soups, over one's": ("search/2", "search/1"),
        "Two threads' rate on one 16384² board, over two processes'": ("processes", "threads"),
        "Stepping a 65536² board, MB": "huge MB",
    }
    tables.print(["Work", "Figure"], [(work, [cell]) for work, cell in works.items()])


def print_python(tables: Tables) -> None:
    calls = {
        "(25, 25)/1": "25², 1 generation",
        "(1024, 1024)/1": "1024², 1 generation",
        "(1024, 1024)/100": "1024², 100 generations",
        "(100000, 25, 25)/5": "100,000 of 25², 5 generations",
    }
    tables.print(
        ["Call", "=NumPy, µs", "`step`, µs", "Times as fast"],
        [(call, versus(f"numpy/{it}", f"python/{it}")) for it, call in calls.items()],
    )
    sizes = ["75x25", "256x256", "25x25", "8x8", "25x25", "64x64"]
    rows: list[tuple[str, list[Cell]]] = []
    for count, size in zip([1, 1, 10, 10_000, 10_000, 1000], sizes, strict=True):
        it = f"{count} of {size}"
        ratios: list[Cell] = [
            (f"measure/{it}", f"as measured/{it}"),
            (f"settle/{it}", f"as settled/{it}"),
        ]
        rows.append((f"{count:,} of {label(size)}", ratios))
    tables.print(["Boards", "`measure`, times `step`", "`settle`, times `step`"], rows)


def print_wasm(tables: Tables) -> None:
    tables.print_by_size(
        ["Size", "With SIMD", "Without", "Times as fast"],
        ["75x25", "256x256", "1024x1024", "4096x4096"],
        lambda size: versus(f"simd128/{size}", f"wasm/{size}"),
    )


# How each section takes a round of figures, and how it prints them.
SECTIONS: dict[str, tuple[Callable[[Build], Figures], Callable[[Tables], None]]] = {
    "library": (library, print_library),
    "golly": (beside_golly, print_beside_golly),
    "threads": (threads, print_threads),
    "python": (python, print_python),
    "wasm": (wasm, print_wasm),
}


def builds_for_this_cpu(scratch: Path, golly_patterns: Path) -> list[Build]:
    best = output_of(*BENCH, "backends").split()[0]
    variables: dict[str, dict[str, str]] = {best: {}}
    if best.startswith("avx512"):
        variables["avx2"] = {"LIFE_BACKEND": "avx2", "CARGO_TARGET_DIR": str(TARGET / "avx2")}
    for backend in variables:
        (scratch / backend).mkdir()
    return [Build(name, it, scratch / name, golly_patterns) for name, it in variables.items()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("golly_patterns", type=Path)
    parser.add_argument("rounds", type=int, nargs="?", default=3)
    sections = [*SECTIONS, "sweep"]
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        builds = builds_for_this_cpu(Path(folder), options.golly_patterns.resolve())
        print("Back ends:", ", ".join(build.backend for build in builds), end="\n\n")
        for section in options.only:
            if section == "sweep":
                for build in builds:
                    print(build.run(*BENCH, "sweep"), flush=True)
                continue
            take, show = SECTIONS[section]
            # WebAssembly's vectors are the same on every CPU.
            chosen = builds[:1] if section == "wasm" else builds
            tables = Tables({build.backend: [] for build in chosen})
            for build in chosen * options.rounds:
                tables.rounds[build.backend].append(take(build))
            show(tables)


if __name__ == "__main__":
    main()
