# Fault: spreads the fire by one nested call for each cell, which overflows on a large open map.
import sys
from collections import deque

sys.setrecursionlimit(10_000)

FLOOR, WALL, FIRE, OUTSIDE = b".#F "


def spread(grid, width, fire, queue):
    if not queue:
        return
    at = queue.popleft()
    for to in (at - width, at - 1, at + 1, at + width):
        if grid[to] not in (WALL, OUTSIDE) and to not in fire:
            fire[to] = fire[at] + 1
            queue.append(to)
    spread(grid, width, fire, queue)


def escape(rows, cols):
    width = cols + 1
    rim = b" " * cols
    grid = bytearray(b" ".join([rim, *rows, rim]))
    fire = {at: 0 for at, cell in enumerate(grid) if cell == FIRE}
    spread(grid, width, fire, deque(fire))
    queue = deque([(grid.index(b"J"), 1)])
    while queue:
        at, minute = queue.popleft()
        for to in (at - width, at - 1, at + 1, at + width):
            if grid[to] == OUTSIDE:
                return minute
            if grid[to] == FLOOR and (to not in fire or minute < fire[to]):
                grid[to] = WALL
                queue.append((to, minute + 1))
    return "IMPOSSIBLE"


def main():
    tokens = iter(sys.stdin.buffer.read().split())
    for _ in range(int(next(tokens))):
        height, cols = int(next(tokens)), int(next(tokens))
        print(escape([next(tokens) for _ in range(height)], cols))


main()
