/* Answers, chatters, and fails with a last word. */
#include "bounded.h"

int main(void) {
    answer(0);
    for (int i = 0; i < 50000; i++) fputs("chatter\n", stderr);
    fputs("the last word\n", stderr);
    return 3;
}
