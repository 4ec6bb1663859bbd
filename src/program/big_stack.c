/* Linked in where the machine's hard limit on the stack is low. If FIREDRILL_STACK gives a size,
   `main` runs on a mapping of that size, to which the limit does not apply. It is C and C++. */
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __cplusplus
extern "C" {
#endif

int __real_main(int, char **, char **);

/* As large as a local array may be, so that none can reach past it. */
#define GUARD ((size_t)1 << 32)

int __wrap_main(int count, char **arguments, char **variables) {
    const char *wanted = getenv("FIREDRILL_STACK");
    if (wanted) {
        size_t size = strtoul(wanted, 0, 10);
        int kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
        char *guard = (char *)mmap(0, GUARD + size, PROT_NONE, kind, -1, 0);
        if (guard != MAP_FAILED && !mprotect(guard + GUARD, size, PROT_READ | PROT_WRITE)) {
            /* Mappings lie below the stack, so allocating the distance moves the stack there. */
            size_t distance = (size_t)&size - (size_t)(guard + GUARD + size - 4096);
            void *volatile moved = __builtin_alloca(distance);
            (void)moved;
            exit(__real_main(count, arguments, variables));
        }
    }
    return __real_main(count, arguments, variables);
}

#ifdef __cplusplus
}
#endif
