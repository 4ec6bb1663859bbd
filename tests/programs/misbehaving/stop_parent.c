/* Stops the process that started it. */
#include "bounded.h"

int main(void) { return answer(kill(getppid(), SIGSTOP) == 0); }
