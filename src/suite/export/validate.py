#!/usr/bin/env python3
"""Checks the input on standard input strictly. Exits 42 if it is valid, and 43 if not."""

import re
import sys
from typing import Any, NoReturn

# `firedrill export` fills this in from the problem's description.
LAYOUT: dict[str, Any] = {}

NUMBER = "(0|[1-9][0-9]{0,8})"


def refuse(line: int, why: str) -> NoReturn:
    print(f"line {line + 1}: {why}", file=sys.stderr)
    sys.exit(43)


def check_map(lines: list[str], at: int) -> int:
    """Check the map that starts at line `at`, and return the line after it."""
    header = re.fullmatch(f"{NUMBER} {NUMBER}", lines[at])
    if not header:
        refuse(at, "expected the two sides of a map")
    sides = dict(zip(LAYOUT["header"], map(int, header.groups())))
    for name, side in sides.items():
        low, high = LAYOUT[name]
        if not low <= side <= high:
            refuse(at, f"{name} must be from {low} to {high}")
    body = lines[at + 1 : at + 1 + sides["rows"]]
    if len(body) < sides["rows"] or any(len(row) != sides["cols"] for row in body):
        refuse(at, "the map is not of this size")
    cells = "".join(body)
    counts = {symbol: cells.count(symbol) for symbol in LAYOUT["symbols"]}
    if sum(counts.values()) != len(cells):
        refuse(at, "the map has an unknown symbol")
    for symbol, (low, high) in LAYOUT["symbols"].items():
        if not low <= counts[symbol] <= high:
            refuse(at, f"the map has {counts[symbol]} of {symbol}")
    return at + 1 + len(body)


def main() -> None:
    *lines, rest = sys.stdin.buffer.read().decode("latin-1").split("\n")
    if rest or not lines:
        refuse(len(lines), "expected a newline")
    at, cases = 0, 0
    if LAYOUT["framing"] == "count":
        if not re.fullmatch(NUMBER, lines[0]):
            refuse(0, "expected the number of maps")
        at = 1
    if LAYOUT["framing"] == "sentinel" and lines.pop() != LAYOUT["sentinel"]:
        refuse(len(lines), f"expected {LAYOUT['sentinel']} as the last line")
    while at < len(lines):
        at, cases = check_map(lines, at), cases + 1
    if LAYOUT["framing"] == "count" and cases != int(lines[0]):
        refuse(0, f"there are {cases} maps")
    if not 1 <= cases <= LAYOUT["most_cases"]:
        refuse(0, f"{cases} maps are not allowed in a file")
    sys.exit(42)


if __name__ == "__main__":
    main()
