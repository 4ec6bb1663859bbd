/* Leaves one grandchild behind, in a session of its own, holding its output open. */
#include "bounded.h"

int main(void) {
    pid_t child = fork();
    if (child == 0) {
        setsid();
        if (fork() == 0) sleep(LIFETIME);
        _exit(0);
    }
    wait(NULL);
    return answer(child > 0);
}
