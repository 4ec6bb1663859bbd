/* Writes through a null pointer. */
#include "bounded.h"

int main(void) {
    volatile int *volatile nowhere = NULL;
    *nowhere = 1;
}
