// A Fenwick tree of sums.
#include <cstdio>

int n, q;
long long values[200001], tree[200001];

void set(int k, long long value) {
    for (int i = k; i <= n; i += i & -i) tree[i] += value - values[k];
    values[k] = value;
}

long long prefix(int k) {
    long long sum = 0;
    for (; k > 0; k -= k & -k) sum += tree[k];
    return sum;
}

int main() {
    if (scanf("%d %d", &n, &q) != 2) return 1;
    for (int k = 1, value; k <= n && scanf("%d", &value) == 1; k++) set(k, value);
    for (int kind, a, b; q-- && scanf("%d %d %d", &kind, &a, &b) == 3;) {
        if (kind == 1) set(a, b);
        else printf("%lld\n", prefix(b) - prefix(a - 1));
    }
}
