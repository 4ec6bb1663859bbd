// Written for speed: block reads, a flat map with a rim, and one queue that stops with the walker.
#include <cstdio>
#include <cstring>

const char OUTSIDE = 0;

static char input[1 << 16], *cursor = input, *input_end = input;
static char grid[1002 * 1001];
static int queue[1000 * 1000 + 1];

static bool refill() {
    cursor = input;
    input_end = input + fread(input, 1, sizeof input, stdin);
    return cursor < input_end;
}

static int peek() {
    return cursor < input_end || refill() ? *cursor : EOF;
}

static void skip_blanks() {
    for (int ch = peek(); ch != EOF && ch <= ' '; ch = peek()) cursor++;
}

static int read_number() {
    skip_blanks();
    int value = 0;
    while (peek() >= '0') value = value * 10 + (*cursor++ - '0');
    return value;
}

static void read_row(char* row, int length) {
    skip_blanks();
    while (length > 0 && peek() != EOF) {
        int part = input_end - cursor < length ? input_end - cursor : length;
        memcpy(row, cursor, part);
        row += part, cursor += part, length -= part;
    }
}

static int escape(int rows, int cols) {
    const int width = cols + 1, size = (rows + 2) * width;
    const int steps[4] = {-width, -1, 1, width};
    int start = (char*)memchr(grid, 'J', size) - grid;
    for (int step : steps) {
        if (grid[start + step] == OUTSIDE) return 1;
    }
    int head = 0, tail = 0;
    for (int at = width; at < size - width; at++) {
        queue[tail] = at;
        tail += grid[at] == 'F';
    }
    int fires_end = tail;
    queue[tail++] = start;
    // Each minute's part of the queue holds its fires and then its walkers.
    for (int minute = 1; fires_end < tail; minute++) {
        int walkers_end = tail;
        auto enter = [&](int to) {
            bool open = grid[to] == '.';
            queue[tail] = to;
            tail += open;
            grid[to] += open;  // No longer floor. Branches here would often be mispredicted.
        };
        for (; head < fires_end; head++) {
            int at = queue[head];
            for (int step : steps) enter(at + step);
        }
        fires_end = tail;
        for (; head < walkers_end; head++) {
            int at = queue[head];
            for (int step : steps) {
                if (grid[at + step] == OUTSIDE) return minute;
                enter(at + step);
            }
        }
    }
    return 0;
}

static void print_answer(int answer) {
    char text[12], *first = text + sizeof text;
    *--first = '\n';
    for (int rest = answer; rest > 0; rest /= 10) *--first = '0' + rest % 10;
    if (answer == 0) fputs("IMPOSSIBLE", stdout);
    fwrite(first, 1, text + sizeof text - first, stdout);
}

int main() {
    static char output[1 << 16];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    for (int cases = read_number(); cases > 0; cases--) {
        int rows = read_number(), cols = read_number(), width = cols + 1;
        memset(grid, OUTSIDE, (rows + 2) * width);
        for (int r = 1; r <= rows; r++) read_row(grid + r * width, cols);
        print_answer(escape(rows, cols));
    }
}
