// Fault: the time 0 also means "never reached", so the walker may step onto a gas source.
#include <iostream>
#include <queue>
using namespace std;

const int N = 1005;
const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

struct Cell {
    int r, c;
};

int rows, cols;
char grid[N][N];
int gas[N][N];
int dist[N][N];

bool inside(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < cols;
}

void spread_gas() {
    queue<Cell> q;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            gas[r][c] = 0;
            if (grid[r][c] == 'D') q.push({r, c});
        }
    }
    while (!q.empty()) {
        Cell at = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (!inside(r, c) || grid[r][c] == 'X' || grid[r][c] == 'E') continue;
            if (gas[r][c] == 0 && grid[r][c] != 'D') {
                gas[r][c] = gas[at.r][at.c] + 1;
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
            if (grid[r][c] == 'E') return minute;
            if (grid[r][c] == 'X' || dist[r][c] != -1) continue;
            if (gas[r][c] == 0 || minute < gas[r][c]) {
                dist[r][c] = minute;
                q.push({r, c});
            }
        }
    }
    return -1;
}

int main() {
    while (cin >> rows >> cols && rows > 0) {
        Cell start = {0, 0};
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                cin >> grid[r][c];
                dist[r][c] = -1;
                if (grid[r][c] == 'P') start = {r, c};
            }
        }
        spread_gas();
        int answer = escape(start);
        if (answer == -1) {
            cout << "YYR is extremely dangerous!" << endl;
        } else {
            cout << answer << endl;
        }
    }
    return 0;
}
