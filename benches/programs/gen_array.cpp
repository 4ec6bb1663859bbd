// The generator of the shell loops: an input of array.spec.
#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = rand() % 10 + 1;
    printf("%d\n", n);
    for (int at = 1; at <= n; at++) printf("%d%c", rand() % 201 - 100, at < n ? ' ' : '\n');
}
