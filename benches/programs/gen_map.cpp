// The generator of the shell loop: one map with sides 1..20, 30% walls and 3% fire.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

int main(int argc, char **argv) {
    srand(argc > 1 ? atoi(argv[1]) : getpid());
    int rows = rand() % 20 + 1, cols = rand() % 20 + 1, walker = rand() % (rows * cols);
    printf("1\n%d %d\n", rows, cols);
    for (int at = 0; at < rows * cols; at++) {
        int roll = rand() % 100;
        putchar(at == walker ? 'J' : roll < 30 ? '#' : roll < 33 ? 'F' : '.');
        if (at % cols == cols - 1) putchar('\n');
    }
}
