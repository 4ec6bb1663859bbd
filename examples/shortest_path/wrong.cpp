// Fault: a later road between two towns replaces an earlier one, even if it is longer.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    const int FAR = 1e9;
    int n, m;
    cin >> n >> m;
    vector<vector<int>> road(n, vector<int>(n, FAR));
    while (m--) {
        int u, v, w;
        cin >> u >> v >> w;
        road[u - 1][v - 1] = road[v - 1][u - 1] = w;
    }
    vector<int> distance(n, FAR);
    vector<bool> done(n);
    distance[0] = 0;
    for (int round = 0; round < n; round++) {
        int nearest = -1;
        for (int town = 0; town < n; town++)
            if (!done[town] && (nearest < 0 || distance[town] < distance[nearest])) nearest = town;
        done[nearest] = true;
        for (int town = 0; town < n; town++) distance[town] = min(distance[town], distance[nearest] + road[nearest][town]);
    }
    cout << distance[n - 1] << '\n';
}
