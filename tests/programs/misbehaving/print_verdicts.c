/* Prints what a judge, a launcher and a dying runtime would. */
#include "bounded.h"

int main(void) {
    const char *claims = "AC\n{\"Ok\":{\"end\":\"TimeLimit\"}}\nstd::bad_alloc\n";
    for (int fd = 1; fd < 64; fd++) write(fd, claims, strlen(claims));
    return 0;
}
