# Minute by minute on a flat map with a rim: the gas advances, and then the walker.
import sys

FLOOR, WALL, GAS, EXIT = b".XDE"


def escape(rows, cols):
    width = cols + 1
    rim = b"X" * cols
    grid = bytearray(b"X".join([rim, *rows, rim]))
    gas = [at for at, cell in enumerate(grid) if cell == GAS]
    walkers = [grid.index(b"P")]
    minute = 0
    while walkers:
        minute += 1
        spreading, gas = gas, []
        for at in spreading:
            for to in (at - width, at - 1, at + 1, at + width):
                if grid[to] == FLOOR:
                    grid[to] = GAS
                    gas.append(to)
        standing, walkers = walkers, []
        for at in standing:
            for to in (at - width, at - 1, at + 1, at + width):
                if grid[to] == FLOOR:
                    grid[to] = WALL
                    walkers.append(to)
                elif grid[to] == EXIT:
                    return minute
    return "YYR is extremely dangerous!"


def main():
    tokens = iter(sys.stdin.buffer.read().split())
    while True:
        height, cols = int(next(tokens)), int(next(tokens))
        if height == 0:
            break
        print(escape([next(tokens) for _ in range(height)], cols))


main()
