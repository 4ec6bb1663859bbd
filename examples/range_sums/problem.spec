# `1 k u` makes x_k equal to u. For each `2 l r`, print the sum of x_l ... x_r.
version 1
title "Range sums"
time limit 1s

n q
x_1 ... x_n
q lines: 1 k u | 2 l r

1 <= n, q <= 2e5
1 <= x, u <= 10^9
1 <= k <= n
1 <= l <= r <= n
count(kind, 2) >= 1
