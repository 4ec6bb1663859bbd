// Finds when the monsters reach each cell, then a shortest route that stays ahead of them.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int NEVER = 1000000000;
const string MOVES = "UDLR";
const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

struct Step {
    int r, c, minute;
};

int rows, cols;
vector<string> maze;
vector<vector<int>> danger;
int move_into[1000][1000];

void spread_monsters() {
    danger.assign(rows, vector<int>(cols, NEVER));
    queue<Step> todo;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (maze[r][c] == 'M') todo.push({r, c, 0});
        }
    }
    while (!todo.empty()) {
        Step at = todo.front();
        todo.pop();
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (maze[r][c] == '#' || maze[r][c] == 'M' || danger[r][c] != NEVER) continue;
            danger[r][c] = at.minute + 1;
            todo.push({r, c, at.minute + 1});
        }
    }
}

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
    spread_monsters();
    queue<Step> walkers;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (maze[r][c] == 'A') walkers.push({r, c, 0});
        }
    }
    while (!walkers.empty()) {
        Step at = walkers.front();
        walkers.pop();
        if (at.r == 0 || at.c == 0 || at.r == rows - 1 || at.c == cols - 1) {
            print_route(at.r, at.c);
            return 0;
        }
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (maze[r][c] != '.' || at.minute + 1 >= danger[r][c]) continue;
            maze[r][c] = '#';
            move_into[r][c] = k;
            walkers.push({r, c, at.minute + 1});
        }
    }
    cout << "NO\n";
}
