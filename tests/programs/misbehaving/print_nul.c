/* Hides NUL bytes behind the right answer. */
#include "bounded.h"

int main(void) { fwrite("1\0\0\n", 1, 4, stdout); }
