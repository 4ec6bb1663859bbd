# Print the length of the shortest way from town 1 to town n. Roads go both ways.
version 1
title "Shortest way"
time limit 1s

n m
m lines: u v w

2 <= n <= 500
n-1 <= m <= 10^4
1 <= w <= 10^6
(u, v) is a connected loopless graph on n

sample:
  3 3
  1 2 4
  2 3 1
  1 3 7
answer:
  5
