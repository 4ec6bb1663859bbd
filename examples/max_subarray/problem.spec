# Print the largest sum of a non-empty run of the array.
version 1
title "Largest sum of a run"

n
a_1 ... a_n

1 <= n <= 1000
-10^9 <= a <= 10^9
