/* Fills its folder with 512 MiB, in files that are each small. */
#include "bounded.h"

static char block[MIB];

int main(void) {
    for (int i = 0; i < 512; i++) {
        char name[16];
        sprintf(name, "%d", i);
        int file = creat(name, 0600);
        write(file, block, MIB);
        close(file);
    }
    sleep(LIFETIME / 2);
}
