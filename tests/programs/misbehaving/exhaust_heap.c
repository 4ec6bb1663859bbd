/* Takes 512 MiB and holds on to it. */
#include "bounded.h"

int main(void) {
    for (int i = 0; i < 512; i++) touch(malloc(MIB), MIB);
    sleep(LIFETIME / 2);
}
