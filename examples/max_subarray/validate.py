"""Exit with 0 if the input is a line with n, and then a line of n integers."""

import re
import sys

INTEGER = "(?:0|-?[1-9][0-9]*)"

match = re.fullmatch(f"({INTEGER})\n({INTEGER}(?: {INTEGER})*)\n", sys.stdin.read())
if not match:
    sys.exit("expected a line with n, and then a line of integers")
n, values = int(match[1]), [int(token) for token in match[2].split()]
if not 1 <= n <= 1000:
    sys.exit("n must be from 1 to 1000")
if len(values) != n:
    sys.exit(f"expected {n} integers, found {len(values)}")
if any(abs(value) > 10**9 for value in values):
    sys.exit("each integer must be from -10^9 to 10^9")
