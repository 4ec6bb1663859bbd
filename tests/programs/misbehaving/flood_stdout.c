/* Prints 512 MiB, and ignores the signal that should stop it. */
#include "bounded.h"

static char block[MIB];

int main(void) {
    signal(SIGXFSZ, SIG_IGN);
    memset(block, '1', MIB);
    for (int i = 0; i < 512; i++) write(1, block, MIB);
    sleep(LIFETIME / 2);
}
