/* Prints nothing. */
#include "bounded.h"

int main(void) { return 0; }
