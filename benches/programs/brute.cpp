// The largest sum of a non-empty run of an array, by trying every run.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &value : a) cin >> value;
    long long best = LLONG_MIN;
    for (int from = 0; from < n; from++)
        for (int to = from + 1; to <= n; to++)
            best = max(best, accumulate(a.begin() + from, a.begin() + to, 0LL));
    cout << best << endl;
}
