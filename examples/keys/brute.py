"""Print the fewest moves from `@` to `$`, or -1. A door `A` opens once you hold a key `a`.

The input is `rows cols` and one map, with `.` for floor and `#` for walls.
"""

import sys


def fewest_moves(grid: list[str]) -> int:
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    frontier = {(r, c, False) for (r, c), cell in cells.items() if cell == "@"}
    seen = set(frontier)
    moves = 0
    while frontier:
        moves += 1
        reached = set()
        for r, c, has_key in frontier:
            for to in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                cell = cells.get(to, "#")
                if cell == "$":
                    return moves
                if cell != "#" and (cell != "A" or has_key):
                    reached.add((*to, has_key or cell == "a"))
        frontier = reached - seen
        seen |= frontier
    return -1


print(fewest_moves(sys.stdin.read().split()[2:]))
