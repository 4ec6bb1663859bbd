"""Print the largest sum of a non-empty run of an array, by trying every run."""

n = int(input())
values = [int(token) for token in input().split()]
print(max(sum(values[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
