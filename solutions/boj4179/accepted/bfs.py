# Two queues, a minute at a time: the fire advances, and then the walker.
import sys
from collections import deque

input = sys.stdin.readline
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def escape():
    rows, cols = map(int, input().split())
    grid = [list(input().strip()) for _ in range(rows)]
    fires, walkers = deque(), deque()
    for r, line in enumerate(grid):
        for c, cell in enumerate(line):
            if cell == "F":
                fires.append((r, c))
            elif cell == "J":
                walkers.append((r, c))
    minute = 0
    while walkers:
        minute += 1
        for _ in range(len(fires)):
            r, c = fires.popleft()
            for dr, dc in STEPS:
                y, x = r + dr, c + dc
                if 0 <= y < rows and 0 <= x < cols and grid[y][x] == ".":
                    grid[y][x] = "F"
                    fires.append((y, x))
        for _ in range(len(walkers)):
            r, c = walkers.popleft()
            for dr, dc in STEPS:
                y, x = r + dr, c + dc
                if not (0 <= y < rows and 0 <= x < cols):
                    return minute
                if grid[y][x] == ".":
                    grid[y][x] = "J"
                    walkers.append((y, x))
    return "IMPOSSIBLE"


print(escape())
