for _ in range(int(input())):
    n, k = map(int, input().split())
    heights = list(map(int, input().split()))
    best = total = sum(heights[:k])
    for i in range(k, n - 1):
        total += heights[i] - heights[i - k]
        best = max(best, total)
    print(best)
