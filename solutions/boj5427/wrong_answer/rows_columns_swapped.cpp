// Fault: reads the number of rows first, where this judge gives the number of columns.
#include <iostream>
#include <queue>
using namespace std;

const int N = 1005;
const int INF = 1000000000;
const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

struct Cell {
    int r, c;
};

int rows, cols;
char grid[N][N];
int fire[N][N];
int dist[N][N];

bool inside(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < cols;
}

bool on_border(int r, int c) {
    return r == 0 || r == rows - 1 || c == 0 || c == cols - 1;
}

void spread_fire() {
    queue<Cell> q;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            fire[r][c] = INF;
            if (grid[r][c] == '*') {
                fire[r][c] = 0;
                q.push({r, c});
            }
        }
    }
    while (!q.empty()) {
        Cell at = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (!inside(r, c) || grid[r][c] == '#') continue;
            if (fire[at.r][at.c] + 1 < fire[r][c]) {
                fire[r][c] = fire[at.r][at.c] + 1;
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
        if (on_border(at.r, at.c)) return minute;
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (grid[r][c] != '.' || dist[r][c] != -1) continue;
            if (minute < fire[r][c]) {
                dist[r][c] = minute;
                q.push({r, c});
            }
        }
    }
    return -1;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        cin >> rows >> cols;
        Cell start = {0, 0};
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                cin >> grid[r][c];
                dist[r][c] = -1;
                if (grid[r][c] == '@') start = {r, c};
            }
        }
        spread_fire();
        int answer = escape(start);
        if (answer == -1) {
            cout << "IMPOSSIBLE" << endl;
        } else {
            cout << answer << endl;
        }
    }
    return 0;
}
