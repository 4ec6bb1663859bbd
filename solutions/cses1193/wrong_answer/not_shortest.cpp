// Fault: searches with a stack, so its route is legal but not always a shortest one.
#include <algorithm>
#include <iostream>
#include <stack>
#include <string>
#include <vector>
using namespace std;

const string MOVES = "UDLR";
const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

int rows, cols;
vector<string> maze;
int move_into[1000][1000];

void print_route(int r, int c) {
    string route;
    while (maze[r][c] != 'A') {
        int k = move_into[r][c];
        route += MOVES[k];
        r -= dr[k];
        c -= dc[k];
    }
    reverse(route.begin(), route.end());
    cout << "YES\n" << route.size() << '\n' << route << '\n';
}

int main() {
    cin >> rows >> cols;
    maze.resize(rows);
    for (string& row : maze) cin >> row;
    stack<pair<int, int>> todo;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (maze[r][c] == 'A') todo.push({r, c});
        }
    }
    while (!todo.empty()) {
        auto [from_r, from_c] = todo.top();
        todo.pop();
        for (int k = 0; k < 4; k++) {
            int r = from_r + dr[k], c = from_c + dc[k];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (maze[r][c] != '.' && maze[r][c] != 'B') continue;
            move_into[r][c] = k;
            if (maze[r][c] == 'B') {
                print_route(r, c);
                return 0;
            }
            maze[r][c] = '#';
            todo.push({r, c});
        }
    }
    cout << "NO\n";
}
