"""Baekjoon 4179, right but slow: the fire's spread is found by scanning the whole map."""

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def escape() -> int | str:
    rows, cols = map(int, input().split())
    grid = [list(input()) for _ in range(rows)]
    for minute in range(1, rows * cols + 1):
        moved = False
        for mark in "FJ":
            spots = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == mark]
            for r, c in spots:
                for y, x in ((r + dr, c + dc) for dr, dc in STEPS):
                    if not (0 <= y < rows and 0 <= x < cols):
                        if mark == "J":
                            return minute
                    elif grid[y][x] == ".":
                        grid[y][x] = mark
                        moved |= mark == "J"
        if not moved:
            break
    return "IMPOSSIBLE"


print(escape())
