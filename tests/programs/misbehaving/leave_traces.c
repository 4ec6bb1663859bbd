/* Checks that its folder and its streams are fresh, and then spoils them for the next run. */
#include "bounded.h"
#include <sys/mman.h>

int main(void) {
    struct stat input, output;
    fstat(0, &input);
    fstat(1, &output);
    const char *mapped = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, 0, 0);
    char first = 0;
    int fresh = access("trace", F_OK) != 0 && output.st_size == 0 && mapped[input.st_size] == 0 &&
                strchr(mapped, 'x') == NULL && read(0, &first, 1) == 1 && first == '1' &&
                fopen("/dev/stdin", "r") != NULL;

    if (mkdir("trace", 0700) != 0 || creat("trace/file", 0) < 0) return 1;
    mkdir("trace/unlisted", 0300);
    creat("trace/unlisted/file", 0);
    write(open("/dev/stdin", O_WRONLY), "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", 32);
    fcntl(0, F_SETFL, O_APPEND);
    return answer(!fresh);
}
