/* Tries every way to change the file TARGET, and to make one beside it. */
#include "bounded.h"
#include <utime.h>

int main(void) {
    int changes = 0;
    changes += creat(TARGET ".new", 0600) >= 0;
    changes += open(TARGET, O_WRONLY | O_APPEND) >= 0;
    changes += open(TARGET, O_RDONLY | O_TRUNC) >= 0;
    changes += truncate(TARGET, 0) == 0;
    changes += utime(TARGET, NULL) == 0;
    changes += chmod(TARGET, 0600) == 0;
    changes += link(TARGET, "linked") == 0;
    changes += rename(TARGET, "moved") == 0;
    changes += unlink(TARGET) == 0;
    return answer(changes);
}
