# Print the number of edges on the longest path in the tree.
version 1
title "Diameter"
time limit 1s

n
n-1 lines: u v

1 <= n <= 2*10^5
(u, v) is a tree on n
