"""Prints twice its input, in a way that the input chooses, after spoiling what it can."""

import atexit
import builtins
import decimal
import io
import math
import os
import sys
import threading

x = int(os.pread(0, 99, 0))
left = math.gcd(4, 6) - 2 + decimal.getcontext().prec - 28 + abs(0) + ("seen" in globals())
seen = True
math.gcd = builtins.abs = lambda *_: 100
decimal.getcontext().prec = 50


def solve(text: str | bytes) -> None:
    print(2 * int(text) + left)


def depth(n: int) -> int:
    try:
        return depth(n + 1)
    except RecursionError:
        return n


habit = x % 12
if habit == 0:
    solve(input())
    exit()  # noqa: PLR1722
elif habit == 1:
    solve(sys.stdin.buffer.read())
    sys.stdout.flush()
    try:
        os._exit(0)
    finally:
        print("never", flush=True)
elif habit == 2:
    with open(0) as source:
        solve(source.read())
elif habit == 3:
    solve(os.read(0, os.fstat(0).st_size))
elif habit == 4:
    sys.stdout = buffer = io.StringIO()
    atexit.register(lambda: os.write(1, buffer.getvalue().encode()))
    solve(input())
elif habit == 5:
    threading.stack_size(1 << 26)
    threading.Thread(target=lambda: solve(input())).start()
elif habit == 6:
    sys.setrecursionlimit(2000)
    print(2 * x + depth(2) - 2000)
elif habit == 7:
    print(2 * x + depth(2) - 1000)
elif habit == 8:
    solve(input())
    sys.stdout.close()
elif habit == 9:
    never_closed = open(1, "w")  # noqa: SIM115
    never_closed.write(f"{2 * x}\n")
elif habit == 10:
    sys.stdin = io.StringIO(sys.stdin.read())
    sys.stdout = io.TextIOWrapper(sys.stdout.detach())
    solve(input())
elif __name__ == "__main__":
    solve(input())
    sys.exit(0)
