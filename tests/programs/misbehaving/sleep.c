/* Uses no CPU time, and answers far too late. */
#include "bounded.h"

int main(void) {
    sleep(LIFETIME / 2);
    return answer(0);
}
