/* Recurses through TARGET MiB of stack. */
#include "bounded.h"

static int descend(int depth) {
    volatile char frame[1024];
    frame[0] = 0;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

int main(void) { return answer(descend(TARGET * 1024)); }
