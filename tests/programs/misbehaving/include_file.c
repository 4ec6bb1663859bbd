/* Has the compiler read the file TARGET. */
#include "bounded.h"

int main(void) {
    printf("%d\n",
#include TARGET
    );
}
