/* Declares 512 MiB, and uses TARGET MiB of it. */
#include "bounded.h"

static char table[512 * MIB];

int main(void) {
    touch(table, TARGET * MIB);
    return answer(0);
}
