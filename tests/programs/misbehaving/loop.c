/* Never ends. */
#include "bounded.h"

int main(void) {
    for (volatile unsigned turns = 0;; turns++) {}
}
