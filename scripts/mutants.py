#!/usr/bin/env python3
"""Measure firedrill on faults that nobody chose: mechanical mutants of right solutions.

    scripts/mutants.py make /tmp/mutants solutions/uva11624/accepted/two_pass.cpp
    scripts/mutants.py measure /tmp/mutants --firedrill target/release/firedrill

`measure` keeps each mutant's results in the folder and resumes from them.
Delete the folder's `results` to measure afresh.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

INDEX = "index.json"

TOKEN = re.compile(
    r"""
      (?P<skip> //.* | /\*[\s\S]*?\*/ | ^[ \t]*\#[ \t]*include.*
              | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | -> | << | >> )
    | (?P<number> \b[0-9]+\b )
    | \w+ | \+\+ | -- | && | \|\| | [-+*/<>=!]= | [-+*/<>]
    """,
    re.VERBOSE | re.MULTILINE,
)

# A whole line that assigns, calls or jumps, or does so under an `if`. No declarations.
STATEMENT = re.compile(
    r"^[ \t]+((?:(?:if|while|return|break|continue|cin|cout)\b|\w+(?:[(\[.]| [-+]?= )).*;)$",
    re.MULTILINE,
)

SWAPS = {
    "comparison": {
        "<": ["<=", ">"],
        "<=": ["<", "=="],
        ">": [">=", "<"],
        ">=": [">", "=="],
        "==": ["!=", "<=", ">="],
        "!=": ["==", "<"],
    },
    "arithmetic": {
        "+": ["-"],
        "-": ["+"],
        "*": ["+"],
        "/": ["*"],
        "+=": ["-="],
        "-=": ["+="],
        "++": ["--"],
        "--": ["++"],
    },
    "logic": {"&&": ["||"], "||": ["&&"]},
    "type": {"int": ["short", "char"]},
}

# Only when spaced are these operators, and not a template's brackets or a pointer.
NEEDS_SPACES = {"<", ">", "*"}

# A constant this large is an array's bound or an infinity.
SMALLEST_BOUND = 100


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    kind: str
    text: str


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    kind: str
    before: str
    after: str

    def __str__(self) -> str:
        after = self.after or "(deleted)"
        return f"{self.file}:{self.line}  {self.before}  ->  {after}"


@dataclass(frozen=True)
class Outcome:
    verdict: str
    cause: str | None = None
    summary: str = ""

    def names_line(self) -> bool:
        return re.search(r"\.c(pp)?:\d+", self.summary) is not None


def other_numbers(value: int) -> list[int]:
    if value < SMALLEST_BOUND:
        return [value - 1, value + 1]
    # Bounds often have a few cells to spare, so also go just below the round number.
    below_round = 10 ** (len(str(value)) - 1) - 1
    smaller = {value - 1, below_round, value // 2, value // 10, value // 10_000}
    return sorted(smaller - {0})


def edits(source: str) -> Iterator[Edit]:
    for token in TOKEN.finditer(source):
        text, (start, end) = token[0], token.span()
        if token["skip"] or (text in NEEDS_SPACES and source[start - 1] != " "):
            continue
        if token["number"]:
            kind = "constant" if int(text) < SMALLEST_BOUND else "bound"
            for number in other_numbers(int(text)):
                yield Edit(start, end, kind, str(number))
        for kind, swaps in SWAPS.items():
            for other in swaps.get(text, []):
                yield Edit(start, end, kind, other)
    for statement in STATEMENT.finditer(source):
        yield Edit(*statement.span(1), "deletion", "")


def make(out: Path, sources: list[Path], every: int) -> None:
    if out.exists() and any(out.iterdir()):
        sys.exit(f"{out} is not empty: name a new folder")
    if len({path.stem for path in sources}) < len(sources):
        sys.exit("the sources need different names")
    out.mkdir(parents=True, exist_ok=True)
    mutants = []
    for path in sources:
        source = path.read_text()
        (out / path.name).write_text(source)
        for number, edit in list(enumerate(sorted(edits(source)), 1))[
            every - 1 :: every
        ]:
            mutated = source[: edit.start] + edit.text + source[edit.end :]
            row = source.count("\n", 0, edit.start)
            before, after = (s.split("\n")[row].strip() for s in (source, mutated))
            name = f"{path.stem}_{number:03}{path.suffix}"
            (out / name).write_text(mutated)
            mutants.append(Mutant(name, row + 1, edit.kind, before, after))
    (out / INDEX).write_text(json.dumps([asdict(m) for m in mutants], indent=1) + "\n")
    print(f"{len(mutants)} mutants in {out}")


def assembly(path: Path) -> bytes:
    """The code that the compiler makes of `path`, with no trace of the file's name."""
    language = "c" if path.suffix == ".c" else "c++"
    command = ["gcc", "-w", "-O2", "-S", "-x", language, "-", "-o", "-"]
    source = path.read_bytes()
    return subprocess.run(command, input=source, capture_output=True, check=True).stdout


def changes_nothing(folder: Path, mutant: Mutant) -> bool:
    path = folder / mutant.file
    original = path.with_stem(path.stem.rpartition("_")[0])
    return assembly(path) == assembly(original)


def firedrill(options: argparse.Namespace, *args: str) -> tuple[bool, str]:
    """Return whether firedrill found a fault, and its output. Stop if it could not run."""
    command = [options.firedrill, *args]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} exited with {run.returncode}:\n{run.stderr}")
    return run.returncode == 1, run.stdout


def fuzz(options: argparse.Namespace, file: str, *flags: str) -> Outcome:
    # A fresh folder, so that no saved counterexample helps the search.
    with tempfile.TemporaryDirectory() as out:
        fixed = ["-p", options.problem, "--json", "--first", "--out", out]
        found, report = firedrill(options, "fuzz", file, *fixed, *flags)
    if not found:
        return Outcome("AC")
    solution = json.loads(report)["solutions"][0]
    first = (solution.get("findings") or [solution])[0]
    return Outcome(first["verdict"], first.get("cause"), first.get("summary") or "")


def run_stage(options: argparse.Namespace, stage: str, file: str) -> Outcome:
    if stage == "default":
        return fuzz(options, file, "--seed", str(options.seed))
    if stage == "long":
        seed = str(options.seed + 1)
        return fuzz(options, file, "--seed", seed, "--time", options.long)
    suite = options.suite or f"cases/{options.problem}"
    failed, _ = firedrill(options, "test", file, "--suite", suite)
    return Outcome("failed" if failed else "AC")


def outcomes(
    options: argparse.Namespace, stage: str, mutants: list[Mutant]
) -> dict[Mutant, Outcome]:
    folder = options.dir / "results" / stage
    folder.mkdir(parents=True, exist_ok=True)
    results = {}
    for done, mutant in enumerate(mutants, 1):
        saved = folder / f"{mutant.file}.json"
        if not saved.exists():
            outcome = run_stage(options, stage, str(options.dir / mutant.file))
            saved.write_text(json.dumps(asdict(outcome)) + "\n")
            progress = f"{stage} {done}/{len(mutants)} {mutant.file}"
            print(progress, outcome.verdict, file=sys.stderr)
        results[mutant] = Outcome(**json.loads(saved.read_text()))
    return results


def passed(results: dict[Mutant, Outcome]) -> list[Mutant]:
    return [mutant for mutant, outcome in results.items() if outcome.verdict == "AC"]


def faults(results: dict[Mutant, Outcome]) -> dict[Mutant, Outcome]:
    return {m: o for m, o in results.items() if o.verdict not in ("AC", "CE")}


def print_counts(title: str, counts: Counter[str]) -> None:
    print(f"\n{title}")
    for name, count in counts.most_common():
        print(f"{count:5}  {name}")


def print_mutants(title: str, mutants: list[Mutant]) -> None:
    print(f"\n{title}: {len(mutants)}")
    for mutant in mutants:
        print(f"  {mutant}")


def measure(options: argparse.Namespace) -> None:
    index: list[dict[str, Any]] = json.loads((options.dir / INDEX).read_text())
    default = outcomes(options, "default", [Mutant(**entry) for entry in index])
    changed = [m for m in passed(default) if not changes_nothing(options.dir, m)]
    long = outcomes(options, "long", changed)
    killed = faults(default) | faults(long)
    suite = outcomes(options, "suite", list(killed))

    built = len(faults(default)) + len(passed(default))
    print(f"{built} of {len(index)} mutants compile")
    print(f"{len(faults(default))} killed by the default run")
    print(f"{len(passed(default)) - len(changed)} compile to the original's very code")
    print_counts("Killed, by verdict", Counter(o.verdict for o in killed.values()))
    causes = Counter(o.cause or "(no cause named)" for o in killed.values())
    print_counts("Killed, by cause", causes)
    told = [m for m, o in killed.items() if o.cause or o.names_line()]
    print(f"\nGiven a cause or a line: {len(told)} of {len(killed)}")
    for mutant in told:
        print(f"  {mutant}\n      {killed[mutant].summary}")
    print_mutants("Survived both runs", passed(long))
    print_mutants("Killed only by the long run", list(faults(long)))
    print_mutants("Killed by fuzzing, but missed by the suite", passed(suite))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    maker = commands.add_parser("make", help="write mutants of C and C++ sources")
    maker.add_argument("out_dir", type=Path)
    maker.add_argument("sources", type=Path, nargs="+")
    maker.add_argument("--every", type=int, default=1, help="keep every Nth mutant")
    meter = commands.add_parser("measure", help="fuzz and judge a folder of mutants")
    meter.add_argument("dir", type=Path)
    meter.add_argument("--firedrill", default="firedrill", metavar="PATH")
    meter.add_argument("--problem", default="uva11624")
    meter.add_argument("--suite", metavar="DIR", help="default: cases/PROBLEM")
    meter.add_argument("--seed", type=int, default=1)
    meter.add_argument(
        "--long", default="2m", metavar="TIME", help="the budget for each survivor"
    )
    options = parser.parse_args()
    try:
        if options.command == "make":
            make(options.out_dir, options.sources, options.every)
        else:
            measure(options)
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
