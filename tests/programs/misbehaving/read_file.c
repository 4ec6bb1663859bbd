/* Reads the file TARGET, directly and through links. */
#include "bounded.h"

int main(void) {
    symlink(TARGET, "link");
    return answer(fopen(TARGET, "r") || fopen("link", "r") || fopen("/proc/self/root" TARGET, "r"));
}
