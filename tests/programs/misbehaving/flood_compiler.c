/* Has the compiler print ten thousand errors, each with its trail of macros. */
#define A ) int;
#define B A A A A A A A A A A
#define C B B B B B B B B B B
#define D C C C C C C C C C C
#define E D D D D D D D D D D

E int main(void) { return 0; }
