/* Signals the process TARGET. */
#include "bounded.h"

int main(void) { return answer(kill(TARGET, SIGKILL) == 0); }
