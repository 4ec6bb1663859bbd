/* Runs a program on input after input, each in a copy of its process. It is for sanitized builds,
 * which cannot be rewound, and whose runtime takes longer to start than a small input takes to run.
 *
 * It is linked into the program, and does nothing unless FIREDRILL_WARM is `fork:FILTER`. That seccomp
 * filter keeps each copy from forking again. It makes its own system calls, since solutions use the
 * C library's names (`read`, `write`) for their own things. ../mod.rs has the protocol. */
#define _GNU_SOURCE
#include <dirent.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4, MOST_RULES = 512 };

/* std::locale::classic(), if the program has it. It does the same for every input. */
extern void _ZNSt6locale7classicEv(void) __attribute__((weak));

static void give_up(void) { for (;;) syscall(SYS_exit_group, 1); }

static int has_files(DIR *folder) {
    int entries = 0;
    for (rewinddir(folder); readdir(folder);) entries++;
    return entries > 2;
}

/* Returns only in a copy. */
__attribute__((noinline)) static void serve(const char *hex) {
    struct sock_filter rules[MOST_RULES];
    struct sock_fprog filter = {strlen(hex) / 2 / sizeof *rules, rules};
    DIR *folder = opendir(".");
    if (filter.len > MOST_RULES || !folder) give_up();
    for (size_t at = 0; hex[2 * at]; at++) sscanf(hex + 2 * at, "%2hhx", (unsigned char *)rules + at);
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv();

    for (unsigned char code = 0;;) {
        /* A request with arguments would fill more than one byte. */
        char request[2];
        if (syscall(SYS_write, REPLIES, &code, 1L) != 1 || syscall(SYS_read, REQUESTS, request, 2L) != 1) give_up();
        int status, copy = fork();
        if (copy == 0) break;
        if (copy < 0 || syscall(SYS_wait4, copy, &status, 0, NULL) < 0) give_up();
        if (!WIFEXITED(status) || has_files(folder)) give_up();
        code = WEXITSTATUS(status);
    }
    closedir(folder);
    syscall(SYS_close, REQUESTS), syscall(SYS_close, REPLIES);
    if (filter.len && syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter)) syscall(SYS_kill, getpid(), SIGKILL);
}

/* After the sanitizers' constructors, and before the program's. */
__attribute__((constructor(101))) static void start(void) {
    const char *way = getenv("FIREDRILL_WARM");
    if (way) serve(way + strlen("fork:"));
}
