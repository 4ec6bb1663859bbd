// Minute by minute: the fire's frontier advances, and then the walker's.
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

using Frontier = vector<pair<int, int>>;

Frontier advance_frontier(vector<string>& maze, const Frontier& frontier, char mark) {
    int rows = maze.size(), cols = maze[0].size();
    Frontier reached;
    auto enter = [&](int r, int c) {
        if (maze[r][c] != '.') return;
        maze[r][c] = mark;
        reached.push_back({r, c});
    };
    for (auto [r, c] : frontier) {
        if (r > 0) enter(r - 1, c);
        if (r + 1 < rows) enter(r + 1, c);
        if (c > 0) enter(r, c - 1);
        if (c + 1 < cols) enter(r, c + 1);
    }
    return reached;
}

string solve(vector<string>& maze) {
    int rows = maze.size(), cols = maze[0].size();
    Frontier fires, walkers;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (maze[r][c] == 'F') fires.push_back({r, c});
            if (maze[r][c] == 'J') walkers.push_back({r, c});
        }
    }
    for (int minute = 1; !walkers.empty(); minute++) {
        for (auto [r, c] : walkers) {
            if (r == 0 || c == 0 || r + 1 == rows || c + 1 == cols) return to_string(minute);
        }
        fires = advance_frontier(maze, fires, 'F');
        walkers = advance_frontier(maze, walkers, 'J');
    }
    return "IMPOSSIBLE";
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int cases;
    cin >> cases;
    for (int i = 1; i <= cases; i++) {
        int rows, cols;
        cin >> rows >> cols;
        vector<string> maze(rows);
        for (string& row : maze) cin >> row;
        cout << "Case " << i << ": " << solve(maze) << '\n';
    }
}
