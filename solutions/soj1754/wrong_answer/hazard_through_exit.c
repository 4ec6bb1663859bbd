/* Fault: lets the gas enter the exit and pass through it. */
#include <stdio.h>

#define MAX 1000

struct step {
    int r, c, minute, is_gas;
};

static const int dr[4] = {0, 1, 0, -1};
static const int dc[4] = {1, 0, -1, 0};
static int rows, cols, head, tail;
static char grid[MAX][MAX + 1];
static struct step queue[MAX * MAX];

static void push(int r, int c, int minute, int is_gas) {
    grid[r][c] = 'X';
    queue[tail++] = (struct step){r, c, minute, is_gas};
}

static int escape(void) {
    while (head < tail) {
        struct step at = queue[head++];
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (grid[r][c] == 'E' && !at.is_gas) return at.minute + 1;
            if (grid[r][c] == '.' || grid[r][c] == 'E') push(r, c, at.minute + 1, at.is_gas);
        }
    }
    return 0;
}

int main(void) {
    while (scanf("%d %d", &rows, &cols) == 2 && rows > 0) {
        int start_r = 0, start_c = 0;
        head = tail = 0;
        for (int r = 0; r < rows; r++) {
            if (scanf("%s", grid[r]) != 1) return 1;
            for (int c = 0; c < cols; c++) {
                if (grid[r][c] == 'D') push(r, c, 0, 1);
                if (grid[r][c] == 'P') {
                    start_r = r;
                    start_c = c;
                }
            }
        }
        push(start_r, start_c, 0, 0);
        int answer = escape();
        if (answer > 0) {
            printf("%d\n", answer);
        } else {
            puts("YYR is extremely dangerous!");
        }
    }
    return 0;
}
