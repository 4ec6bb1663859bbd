/* One search for the fire and the walker. The fires go into the queue first, so they win ties. */
#include <stdio.h>

#define MAX 1000

struct step {
    int r, c, minute, is_fire;
};

static const int dr[4] = {0, 1, 0, -1};
static const int dc[4] = {1, 0, -1, 0};
static int rows, cols, head, tail;
static char grid[MAX][MAX];
static struct step queue[MAX * MAX];

static int next_symbol(void) {
    int ch = getchar();
    while (ch != EOF && ch <= ' ') ch = getchar();
    return ch;
}

static int next_number(void) {
    int value = 0;
    for (int ch = next_symbol(); ch >= '0' && ch <= '9'; ch = getchar()) {
        value = value * 10 + (ch - '0');
    }
    return value;
}

static void push(int r, int c, int minute, int is_fire) {
    grid[r][c] = '#';
    queue[tail++] = (struct step){r, c, minute, is_fire};
}

static int escape(void) {
    while (head < tail) {
        struct step at = queue[head++];
        for (int k = 0; k < 4; k++) {
            int r = at.r + dr[k], c = at.c + dc[k];
            if (r < 0 || r >= rows || c < 0 || c >= cols) {
                if (!at.is_fire) return at.minute + 1;
            } else if (grid[r][c] == '.') {
                push(r, c, at.minute + 1, at.is_fire);
            }
        }
    }
    return 0;
}

int main(void) {
    int cases = next_number();
    while (cases-- > 0) {
        int start_r = 0, start_c = 0;
        rows = next_number();
        cols = next_number();
        head = tail = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                grid[r][c] = (char)next_symbol();
                if (grid[r][c] == 'F') push(r, c, 0, 1);
                if (grid[r][c] == 'J') {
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
            puts("IMPOSSIBLE");
        }
    }
    return 0;
}
