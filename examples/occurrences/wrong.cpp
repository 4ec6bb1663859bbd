// Fault: after a mismatch it falls back only once, where it may have to do so several times.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        string s, p;
        cin >> s >> p;
        string both = p + '#' + s;
        vector<size_t> border(both.size());
        int count = 0;
        for (size_t i = 1; i < both.size(); i++) {
            size_t k = border[i - 1];
            if (k > 0 && both[i] != both[k]) k = border[k - 1];
            border[i] = both[i] == both[k] ? k + 1 : 0;
            count += border[i] == p.size();
        }
        cout << count << '\n';
    }
}
