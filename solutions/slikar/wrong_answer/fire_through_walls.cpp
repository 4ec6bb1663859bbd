// Fault: the flood's search has no test for rocks.
#include <iostream>
#include <queue>
using namespace std;

const int N = 55;
const int INF = 1000000000;
const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

struct Cell {
    int r, c;
};

int rows, cols;
char grid[N][N];
int flood[N][N];
int dist[N][N];

bool inside(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < cols;
}

void spread_flood() {
    queue<Cell> q;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            flood[r][c] = INF;
            if (grid[r][c] == '*') {
                flood[r][c] = 0;
                q.push({r, c});
            }
        }
    }
    while (!q.empty()) {
        Cell at = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (!inside(r, c) || grid[r][c] == 'D') continue;
            if (flood[at.r][at.c] + 1 < flood[r][c]) {
                flood[r][c] = flood[at.r][at.c] + 1;
                q.push({r, c});
            }
        }
    }
}

int escape(Cell start) {
    queue<Cell> q;
    dist[start.r][start.c] = 0;
    q.push(start);
    while (!q.empty()) {
        Cell at = q.front();
        q.pop();
        int minute = dist[at.r][at.c] + 1;
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (!inside(r, c)) continue;
            if (grid[r][c] == 'D') return minute;
            if (grid[r][c] != '.' || dist[r][c] != -1) continue;
            if (minute < flood[r][c]) {
                dist[r][c] = minute;
                q.push({r, c});
            }
        }
    }
    return -1;
}

int main() {
    cin >> rows >> cols;
    Cell start = {0, 0};
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            cin >> grid[r][c];
            dist[r][c] = -1;
            if (grid[r][c] == 'S') start = {r, c};
        }
    }
    spread_flood();
    int answer = escape(start);
    if (answer == -1) {
        cout << "KAKTUS" << endl;
    } else {
        cout << answer << endl;
    }
    return 0;
}
