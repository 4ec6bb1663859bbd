/* Signals itself, which is allowed. */
#include "bounded.h"

int main(void) { abort(); }
