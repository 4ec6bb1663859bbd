"""Print a random array. The first argument is the seed."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.randint(1, 10)
print(n)
print(*(rng.randint(-100, 100) for _ in range(n)))
