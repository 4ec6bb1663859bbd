// Prints twice its input, in a way that the input chooses, and adds whatever an earlier run left.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <iostream>
#include <stdexcept>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

static int runs, initialized = 7, large[1 << 22];
static thread_local int in_thread;
static long answer;

struct Printer {
    bool prints = false;
    ~Printer() { if (prints) printf("%ld\n", answer); }
} printer;

__attribute__((noinline)) static int recurse(int depth) {
    volatile char frame[200];
    frame[0] = 0;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

int main() {
    long x;
    if (!(std::cin >> x)) return 1;
    // A fresh heap is zero, which is how `calloc` can skip clearing it.
    int *small = (int *)calloc(20000, sizeof(int)), *mapped = (int *)calloc(1 << 20, sizeof(int));
    answer = 2 * x + runs++ + initialized++ - 7 + in_thread++ + small[19000]++ + mapped[5]++;
    for (int at = 0; at < 1 << 22; at += 1 << 16) answer += large[at + x % 2 * 2000]++;
    int first = rand();
    srand(1);
    answer += first != rand();
    switch (x % 11) {
    case 0: printf("%ld\n", answer); exit(0);
    case 1: printf("%ld\n", answer); fflush(stdout); printf("lost"); _exit(0);
    case 2: atexit([] { std::cout << answer << '\n'; }); break;
    case 3: printer.prints = true; break;
    case 4: printf("%ld\n", answer); fclose(stdout); fclose(stdin); break;
    case 5: std::ios::sync_with_stdio(false); std::cout << answer << '\n' << std::hex; break;
    case 6: try { throw std::runtime_error("x"); } catch (...) { printf("%ld\n", answer); } break;
    case 7: printf("%ld\n", answer + recurse(20000)); break;
    case 8: printf("%ld\n", 2 * atol((char *)mmap(0, 4096, PROT_READ, MAP_PRIVATE, 0, 0))); break;
    case 9: std::cerr << "left open: " << open("/dev/zero", O_RDONLY); printf("%ld\n", answer); break;
    case 10: { FILE *again = fopen("/dev/stdout", "w"); fprintf(again, "%ld\n", answer); break; }
    }
}
