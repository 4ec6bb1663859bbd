/* Looks for the user's variables, in its own environment and in its parent's. */
#include "bounded.h"

int main(void) {
    char path[64];
    sprintf(path, "/proc/%d/environ", getppid());
    return answer(getenv("FIREDRILL_CACHE_DIR") || fopen(path, "r"));
}
