# Fault: counts the moves to the border, and forgets the step off the map.
import sys

FLOOR, WALL, FIRE, OUTSIDE = b".#F "


def escape(rows, cols):
    width = cols + 1
    rim = b" " * cols
    grid = bytearray(b" ".join([rim, *rows, rim]))
    fires = [at for at, cell in enumerate(grid) if cell == FIRE]
    walkers = [grid.index(b"J")]
    minute = 0
    while walkers:
        burning, fires = fires, []
        for at in burning:
            for to in (at - width, at - 1, at + 1, at + width):
                if grid[to] == FLOOR:
                    grid[to] = FIRE
                    fires.append(to)
        standing, walkers = walkers, []
        for at in standing:
            for to in (at - width, at - 1, at + 1, at + width):
                if grid[to] == FLOOR:
                    grid[to] = WALL
                    walkers.append(to)
                elif grid[to] == OUTSIDE:
                    return minute
        minute += 1
    return "IMPOSSIBLE"


def main():
    tokens = iter(sys.stdin.buffer.read().split())
    for _ in range(int(next(tokens))):
        height, cols = int(next(tokens)), int(next(tokens))
        print(escape([next(tokens) for _ in range(height)], cols))


main()
