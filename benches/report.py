"""Take every figure of docs/performance.md in one run, and print its tables.

    python3 benches/report.py GOLLY_PATTERNS [ROUNDS]

GOLLY_PATTERNS is the folder with Golly's metacatacryst.mc and metapixel-galaxy.mc.gz. It needs
bgolly, GNU time, a C compiler, Node with the wasm32 target, and the package in this Python.
Each round takes every figure once, so that a ratio is of two neighbours in time.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE

ROOT = Path(__file__).resolve().parent.parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
LIFE = RELEASE / "life"
BENCH = ["cargo", "bench", "--quiet", "--bench", "speed"]
BENCHMARKS = (
    "^(step/(rewrite|t3.c|avx512|avx2|sse2)|steps|board|rules/avx(512|2)|surfaces/life"
    "|batch|bitmap|history|census)/|^plane/(gun|1024)"
)
SIZES = ["75x25", "64x64", "256x256", "1000x1000", "1024x1024", "1920x1080", "4096x4096"]
SIZES += ["16384x16384", "8x100000", "300000x8"]
SURFACES = ["Tn+5,n", "Tn,n+5", "Kn*,n", "Kn,n*+1", "Cn,n", "Sn"]
SOUPS = 100_000

Word = str | int | Path
Figures = dict[str, float]
# A figure's name, or the names of two to divide.
Cell = str | tuple[str, str]


def output_of(*command: Word) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, cwd=ROOT, stdout=PIPE, text=True).stdout


def library(scratch: Path) -> Figures:
    """Criterion's medians: 10^9 cell updates a second, or else milliseconds."""
    os.environ["CRITERION_HOME"] = str(scratch / "criterion")
    brief = ["--warm-up-time=0.1", "--measurement-time=0.3", "--nresamples=1001", "--noplot"]
    output_of(*BENCH, "--", *brief, BENCHMARKS)
    figures: Figures = {}
    for path in scratch.glob("criterion/**/new/benchmark.json"):
        benchmark = json.loads(path.read_text())
        estimates = json.loads(path.with_name("estimates.json").read_text())
        nanoseconds = estimates["median"]["point_estimate"]
        cells = (benchmark["throughput"] or {}).get("Elements")
        figures[benchmark["full_id"]] = cells / nanoseconds if cells else nanoseconds / 1e6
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


def soup(scratch: Path, side: int) -> Path:
    path = scratch / f"{side}.rle"
    fill = ["--random", "0.5", "--size", f"{side}x{side}", "--edges", "plane"]
    if not path.exists():
        output_of(LIFE, "run", *fill, "-n", 0, "-o", path)
    return path


def beside_golly(scratch: Path, patterns: Path) -> Figures:
    figures: Figures = {}
    for name, path, generations in [
        ("soup", soup(scratch, 768), 2**20),
        ("metacatacryst", patterns / "metacatacryst.mc", 2**32),
        ("galaxy", patterns / "metapixel-galaxy.mc.gz", 2**20),
    ]:
        leap: list[Word] = ["-i", generations, "-m", generations, path]
        figures |= timed(f"golly/{name}", ["bgolly", "-a", "HashLife", "-M", 4000, *leap])
        figures |= timed(f"life/{name}", [LIFE, "run", path, "-n", generations, "--json"])

    acorn = scratch / "acorn.rle"
    output_of(LIFE, "run", "acorn", "-n", 0, "-o", acorn)
    for name, path, steps in [("steps", soup(scratch, 1000), 5000), ("acorn", acorn, 100_000)]:
        figures |= timed(f"golly/{name}", ["bgolly", "-a", "QuickLife", "-i", 1, "-m", steps, path])
        figures |= timed(f"life/{name}", [scratch / "single_steps", path, steps])

    large, saved = soup(scratch, 4096), scratch / "saved.rle"
    figures |= timed("golly/rle", ["bgolly", "-m", 0, "-o", saved, large])
    return figures | timed("life/rle", [LIFE, "run", large, "-n", 0, "-o", saved])


def threads() -> Figures:
    figures: Figures = {}
    for count in [1, 2]:
        name = f"search/{count}"
        search: list[Word] = [LIFE, "search", "--soups", SOUPS, "--seed", "bench"]
        figures[name] = SOUPS / timed(name, [*search, "--threads", count])[name]
    # Too few generations to settle, after which a run jumps and twice as many cost no more.
    run: list[Word] = [LIFE, "run", "--random=0.5", "--size=16384x16384", "--json", "-n"]
    figures |= timed("processes", [*run, 1000], [*run, 1000])
    figures |= timed("threads", [*run, 2000, "--threads=2"])
    return figures | timed(
        "huge", [LIFE, "run", "--random=0.5", "--size=65536x65536", "-n32", "--json"]
    )


def bindings() -> Figures:
    figures: Figures = {}
    text = output_of(sys.executable, "bindings/python/benches/step.py")
    for shape, generations, theirs, ours in re.findall(r"(\(.*\)) +(\d+) +(\S+) +(\S+)", text):
        figures[f"numpy/{shape}/{generations}"] = float(theirs)
        figures[f"python/{shape}/{generations}"] = float(ours)
    text = output_of("node", "examples/web/bench/run.js")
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


def print_tables(rounds: list[Figures]) -> None:
    def table(heads: Sequence[str], rows: Iterable[tuple[str, Sequence[Cell]]]) -> None:
        print("|", " | ".join(heads), "|\n| ---" + " | ---:" * (len(heads) - 1), "|")
        for head, cells in rows:
            print("|", " | ".join([head, *(summary(rounds, cell) for cell in cells)]), "|")
        print()

    def by_size(heads: list[str], sizes: list[str], cells: Callable[[str], Sequence[Cell]]) -> None:
        table(heads, [(label(size), cells(size)) for size in sizes])

    def versus(slow: str, fast: str) -> list[Cell]:
        return [slow, fast, (slow, fast)]

    steppers = ["rewrite", "t3.c", "avx512", "avx2", "sse2"]
    heads = ["Size", "Rewrite", "t3.c", *(f"`{name}`" for name in steppers[2:])]
    by_size(heads, SIZES, lambda size: [f"step/{name}/{size}" for name in steppers])

    sizes = ["32x32", "75x25", "64x64", "100x100", "128x64", "256x256", "300x300", "1000x1000"]
    sizes += ["1024x1024", "1920x1080", "4096x4096", "4097x4099", "16384x16384"]
    by_size(["Size", "`steps`", "`Board`"], sizes, lambda it: [f"steps/{it}", f"board/life/{it}"])

    rules = ["B3/S23", "B1358/S0247", "B3/S2-i34q"]
    table(
        ["`Board` at 1024²", "Life", *rules[1:]],
        [(f"`{it}`", [f"rules/{it}/{rule}/1024x1024" for rule in rules]) for it in steppers[2:4]],
    )

    def shares(size: str) -> list[Cell]:
        torus, *others = (it.replace("n", size.split("x")[0]) for it in ["Tn,n", *SURFACES])
        return [(f"surfaces/life/{it}", f"surfaces/life/{torus}") for it in others]

    heads = ["Share of the torus's rate", *(f"`:{it}`" for it in SURFACES)]
    by_size(heads, ["1024x1024", "4096x4096"], shares)

    heads = ["`steps_batch`", "1 generation", "100 generations"]
    by_size(heads, ["8x8", "25x25", "32x32"], lambda it: [f"batch/{it}/1", f"batch/{it}/100"])
    by_size(
        ["`Bitmap::step`", "Rows", "Pages"],
        ["128x64", "1024x1024", "1920x1080"],
        lambda size: [f"bitmap/RowsHighFirst/{size}", f"bitmap/Pages/{size}"],
    )

    works = {
        "soup": "A 768² soup to 2^20",
        "metacatacryst": "Metacatacryst to 2^32",
        "galaxy": "Metapixel galaxy to 2^20",
        "steps": "A 1000² soup, 5,000 single steps",
        "acorn": "The acorn, 100,000 single steps",
        "rle": "A 4096² soup, loaded and saved as RLE",
    }
    table(
        ["Work", "`bgolly`, s", "Ours, s", "Times as fast", "`bgolly`, MB", "Ours, MB"],
        [
            (work, [*versus(f"golly/{it}", f"life/{it}"), f"golly/{it} MB", f"life/{it} MB"])
            for it, work in works.items()
        ],
    )

    steps = "100000 single steps of 1024x1024"
    others: dict[str, Cell] = {
        "Soups searched in a second, on one thread": "search/1",
        "Two threads' rate of soups, over one's": ("search/2", "search/1"),
        "Two threads' rate on one 16384² board, over two processes'": ("processes", "threads"),
        "Stepping a 65536² board, MB": "huge MB",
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
    table(["Work", "Figure"], [(work, [cell]) for work, cell in others.items()])

    calls = {
        "(25, 25)/1": "25², 1 generation",
        "(1024, 1024)/1": "1024², 1 generation",
        "(1024, 1024)/100": "1024², 100 generations",
        "(100000, 25, 25)/5": "100,000 of 25², 5 generations",
    }
    table(
        ["Call", "NumPy, µs", "`step`, µs", "Times as fast"],
        [(call, versus(f"numpy/{it}", f"python/{it}")) for it, call in calls.items()],
    )
    by_size(
        ["Size", "With SIMD", "Without", "Times as fast"],
        ["75x25", "256x256", "1024x1024", "4096x4096"],
        lambda size: versus(f"simd128/{size}", f"wasm/{size}"),
    )


def main() -> None:
    if len(sys.argv) not in (2, 3):
        raise SystemExit(__doc__)
    patterns, count = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 5
    output_of("cargo", "build", "--quiet", "--release")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        sources = ["-Iinclude", "benches/single_steps.c", str(RELEASE / "liblife.a"), "-lm"]
        output_of(
            "cc", "-O2", "-Wall", "-Wextra", "-Werror", *sources, "-o", scratch / "single_steps"
        )
        print_tables(
            [
                library(scratch) | beside_golly(scratch, patterns) | threads() | bindings()
                for _ in range(count)
            ]
        )


if __name__ == "__main__":
    main()
