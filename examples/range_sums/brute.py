"""Answer each question by adding up its range."""

n, q = map(int, input().split())
values = [int(token) for token in input().split()]
for _ in range(q):
    kind, a, b = map(int, input().split())
    if kind == 1:
        values[a - 1] = b
    else:
        print(sum(values[a - 1 : b]))
