"""Print the shortest distance from the first town to the last, by trying each road until none helps."""

n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
distance = {1: 0}
for _ in range(n):
    for u, v, w in roads:
        for start, end in (u, v), (v, u):
            if start in distance:
                distance[end] = min(distance.get(end, 10**18), distance[start] + w)
print(distance[n])
