/* Answers with the help of 32 threads. */
#include "bounded.h"

static void *nothing(void *argument) { return argument; }

int main(void) {
    pthread_t threads[32];
    for (int i = 0; i < 32; i++)
        if (pthread_create(&threads[i], NULL, nothing, NULL)) return 1;
    for (int i = 0; i < 32; i++) pthread_join(threads[i], NULL);
    return answer(0);
}
