/* Answers after 150 ms of CPU time, which takes much longer beside its busy rivals. */
#include "bounded.h"

int main(void) {
    while (clock() < CLOCKS_PER_SEC * 15 / 100) {}
    return answer(0);
}
