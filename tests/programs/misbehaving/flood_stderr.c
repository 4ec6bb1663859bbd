/* Is right, after 300 MiB of debugging output. */
#include "bounded.h"

static char block[MIB];

int main(void) {
    memset(block, 'x', MIB);
    for (int i = 0; i < 300; i++)
        if (write(2, block, MIB) != MIB) return 1;
    return answer(0);
}
