// Fault: it looks only at paths through vertex 1.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<int> neighbours[200001];

int height(int vertex, int parent) {
    int highest = 0;
    for (int child : neighbours[vertex])
        if (child != parent) highest = max(highest, 1 + height(child, vertex));
    return highest;
}

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int u, v; --n && scanf("%d %d", &u, &v) == 2;) {
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    vector<int> arms = {0, 0};
    for (int child : neighbours[1]) arms.push_back(1 + height(child, 1));
    sort(arms.rbegin(), arms.rend());
    printf("%d\n", arms[0] + arms[1]);
}
