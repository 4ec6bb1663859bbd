// A right solution to UVa 11624, with a place where tests plant a fault.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <unistd.h>
#include <vector>
using namespace std;

static char map_[1002][1002];

struct Step { int row, col, minute; };

static int escape(int rows, int cols) {
    vector<Step> queue;
    for (char who : {'F', 'J'})
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                if (map_[r][c] == who) queue.push_back({r, c, 0});
    for (size_t head = 0; head < queue.size(); head++) {
        Step at = queue[head];
        for (int way = 0; way < 4; way++) {
            int r = at.row + (way == 0) - (way == 1), c = at.col + (way == 2) - (way == 3);
            if (r < 0 || c < 0 || r == rows || c == cols) {
                if (map_[at.row][at.col] == 'J') return at.minute + 1;
            } else if (map_[r][c] == '.') {
                map_[r][c] = map_[at.row][at.col];
                queue.push_back({r, c, at.minute + 1});
            }
        }
    }
    return 0;
}

int main() {
    int cases, rows, cols;
    if (scanf("%d", &cases) != 1) return 1;
    for (int number = 1; number <= cases && scanf("%d %d", &rows, &cols) == 2; number++) {
        for (int r = 0; r < rows; r++)
            if (scanf("%s", map_[r]) != 1) return 1;
        int answer = escape(rows, cols);
        /* plant */
        if (answer) printf("%d\n", answer);
        else puts("IMPOSSIBLE");
    }
}
