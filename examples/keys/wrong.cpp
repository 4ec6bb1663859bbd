// Fault: the visited set forgets the key, so the walker cannot turn back after fetching it.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

struct State {
    int r, c, moves;
    bool has_key;
};

int main() {
    int rows, cols;
    cin >> rows >> cols;
    vector<string> grid(rows);
    for (string& row : grid) cin >> row;
    vector<vector<bool>> visited(rows, vector<bool>(cols));
    queue<State> todo;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] != '@') continue;
            visited[r][c] = true;
            todo.push({r, c, 0, false});
        }
    }
    while (!todo.empty()) {
        State at = todo.front();
        todo.pop();
        if (grid[at.r][at.c] == '$') {
            cout << at.moves << '\n';
            return 0;
        }
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (r < 0 || r >= rows || c < 0 || c >= cols || visited[r][c]) continue;
            if (grid[r][c] == '#' || (grid[r][c] == 'A' && !at.has_key)) continue;
            visited[r][c] = true;
            todo.push({r, c, at.moves + 1, at.has_key || grid[r][c] == 'a'});
        }
    }
    cout << -1 << '\n';
}
