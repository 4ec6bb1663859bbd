"""Count the rooms of each map: groups of `.` cells joined by their sides.

The input is a count of cases, and for each `rows cols` and a map of `.` and `#`.
"""

import sys


def count_rooms(grid: list[str]) -> int:
    floor = {
        (r, c)
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        if cell == "."
    }
    rooms = 0
    while floor:
        rooms += 1
        todo = [floor.pop()]
        while todo:
            r, c = todo.pop()
            around = {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & floor
            floor -= around
            todo += around
    return rooms


tokens = iter(sys.stdin.read().split())
for _ in range(int(next(tokens))):
    rows, _cols = int(next(tokens)), int(next(tokens))
    print(count_rooms([next(tokens) for _ in range(rows)]))
