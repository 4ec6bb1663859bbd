// Fault: the best sum starts at 0, which is too high when every number is negative.
#include <algorithm>
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long best = 0, ending_here = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        cin >> value;
        ending_here = max(value, ending_here + value);
        best = max(best, ending_here);
    }
    cout << best << '\n';
}
