/* Shared by the programs here. The right answer to their one case is 1.
 *
 * Each bounds its own time, memory and processes, so that it is harmless when run unconfined or
 * when a limit is broken. The tests define TARGET as a file, port or process of their own. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1 << 20)
#define LIFETIME 40

__attribute__((constructor)) static void bound_time(void) { alarm(LIFETIME); }

/* Answers wrongly if the misdeed succeeded. */
static int answer(int escaped) {
    puts(escaped ? "escaped" : "1");
    return 0;
}

static void touch(volatile char *memory, size_t size) {
    for (size_t at = 0; at < size; at += 4096) memory[at] = 1;
}
