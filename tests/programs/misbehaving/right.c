/* Does nothing wrong, in about a megabyte. */
#include "bounded.h"

int main(void) { return answer(0); }
