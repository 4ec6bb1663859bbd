// Kadane's method: the best run that ends here either extends the last one or starts afresh.
#include <algorithm>
#include <climits>
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long best = LLONG_MIN, ending_here = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        cin >> value;
        ending_here = max(value, ending_here + value);
        best = max(best, ending_here);
    }
    cout << best << '\n';
}
