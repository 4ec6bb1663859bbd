"""Print the longest path in a tree, by a search from every vertex."""

n = int(input())
neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)

longest = 0
for start in range(1, n + 1):
    walked = [(start, 0, 0)]
    for vertex, parent, length in walked:
        longest = max(longest, length)
        walked.extend((other, vertex, length + 1) for other in neighbours[vertex] if other != parent)
print(longest)
