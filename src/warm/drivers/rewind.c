/* Runs a statically linked program on input after input, by rewinding its process.
 *
 * It is linked into the program, and does nothing unless FIREDRILL_WARM is set. Before any
 * constructor runs, it saves the registers and the memory. A seccomp filter turns the program's
 * exit into a signal, whose handler puts both back. Every system call that could leave any other
 * state behind ends the process instead, so each input meets a program that is truly fresh.
 *
 * It has no globals, which a stray write could reach, and calls little of the C library, whose
 * names (`read`, `write`) solutions use for their own things. ../mod.rs has the protocol. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    /* Descriptors 0 to 4 are copied to here, out of the program's way. */
    SPARE = 200, REQUESTS = SPARE + 3, REPLIES = SPARE + 4,
    MOST_TOUCHED = 1 << 14, NEAR_STACK = 1 << 20, UNKNOWN_CALL = 0x100,
};

struct range { char *start, *end; };

/* It lies at the bottom of the handler's own stack, which is how the handler finds it. */
struct state {
    char stack[128 << 10], frame[128 << 10], request[8 << 10];
    int argc;
    char **argv;
    size_t page;
    /* Memory that began as zeros: globals, the heap and the top of the stack. */
    struct range zeroed[3], far_stack;
    /* The pages that held anything at the start, those of `zeroed` first, and their copies. */
    char **saved, *copies;
    size_t saved_count, saved_zeroed;
    /* The other pages of `zeroed` that are in memory, as of `faults` page faults. */
    char *touched[MOST_TOUCHED];
    size_t touched_count;
    long faults, allowance;
};

/* std::locale::classic(), if the program has it. It does the same for every input, so it runs once. */
extern void _ZNSt6locale7classicEv(void) __attribute__((weak));

static void give_up(void) { for (;;) syscall(SYS_exit, 1); }
static long must(long result) { if (result == -1) give_up(); return result; }
static char *round_up(struct state *s, const void *at) { return (char *)(((uintptr_t)at + s->page - 1) & -s->page); }
static void drop(struct range r) { syscall(SYS_madvise, r.start, r.end - r.start, MADV_DONTNEED); }

static void *allocate(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return (void *)must(syscall(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, flags, -1L, 0L));
}

static int is_saved(struct state *s, char *page) {
    for (size_t i = 0; i < s->saved_zeroed; i++)
        if (s->saved[i] == page) return 1;
    return 0;
}

/* Returns 0 if there are too many to list. */
static int list_touched(struct state *s) {
    unsigned char resident[4096], *at;
    s->touched_count = 0;
    for (struct range *r = s->zeroed; r < s->zeroed + 3; r++)
        for (char *from = r->start; from < r->end; from += sizeof resident * s->page) {
            size_t pages = (r->end - from) / s->page;
            if (pages > sizeof resident) pages = sizeof resident;
            must(syscall(SYS_mincore, from, pages * s->page, resident));
            for (at = resident; (at = memchr(at, 1, resident + pages - at)); at++) {
                char *page = from + (at - resident) * s->page;
                if (s->touched_count == MOST_TOUCHED) return 0;
                if (!is_saved(s, page)) s->touched[s->touched_count++] = page;
            }
        }
    return 1;
}

static void save(struct state *s, char *stack_pointer) {
    extern const ElfW(Ehdr) __ehdr_start;
    const ElfW(Phdr) *first = (void *)getauxval(AT_PHDR), *last = first + getauxval(AT_PHNUM);
    char *base = __ehdr_start.e_type == ET_DYN ? (char *)&__ehdr_start : NULL, *fixed_end = NULL;
    struct range data = {0};
    for (const ElfW(Phdr) *h = first; h < last; h++)
        if (h->p_type == PT_INTERP) give_up();
        else if (h->p_type == PT_GNU_RELRO) fixed_end = base + h->p_vaddr + h->p_memsz;
    for (const ElfW(Phdr) *h = first; h < last; h++) {
        char *start = base + h->p_vaddr, *end = start + h->p_memsz;
        if (h->p_type != PT_LOAD || !(h->p_flags & PF_W) || end <= fixed_end) continue;
        if (data.start) give_up();
        data.start = round_up(s, (start > fixed_end ? start : fixed_end) + 1) - s->page;
        data.end = round_up(s, start + h->p_filesz);
        s->zeroed[0] = (struct range){data.end, round_up(s, end)};
    }

    struct range *heap = &s->zeroed[1];
    unsigned char ignored;
    heap->start = heap->end = round_up(s, (char *)syscall(SYS_brk, NULL));
    while (heap->start != s->zeroed[0].end && !syscall(SYS_mincore, heap->start - s->page, 1L, &ignored))
        heap->start -= s->page;

    struct rlimit64 limit;
    must(syscall(SYS_prlimit64, 0, RLIMIT_STACK, NULL, &limit));
    char *top = round_up(s, s->argv + s->argc), *near = round_up(s, stack_pointer - NEAR_STACK);
    *(volatile char *)near = 0;
    s->zeroed[2] = (struct range){near, top};
    s->far_stack = (struct range){top - limit.rlim_cur, near};

    if (!list_touched(s)) give_up();
    size_t count = s->touched_count + (data.end - data.start) / s->page;
    s->saved = allocate((count + 1) * (sizeof(char *) + s->page));
    s->copies = (char *)(s->saved + count + count % 2);
    for (size_t i = 0; i < count; i++) {
        s->saved[i] = i < s->touched_count ? s->touched[i] : data.start + (i - s->touched_count) * s->page;
        memcpy(s->copies + i * s->page, s->saved[i], s->page);
    }
    s->saved_count = count, s->saved_zeroed = s->touched_count;
}

/* memcpy and memset keep their settings in the very memory that is being restored. */
static void fill_page(struct state *s, char *page, const char *copy) {
    typedef long block __attribute__((vector_size(16), may_alias));
    volatile block *to = (block *)page, *end = (block *)(page + s->page);
    const block *from = (const block *)copy, zero = {0};
    if (from) for (; to < end; to += 2, from += 2) to[0] = from[0], to[1] = from[1];
    else for (; to < end; to += 2) to[0] = zero, to[1] = zero;
}

static void restore(struct state *s) {
    /* New mappings go below the old ones. */
    char *lowest = (char *)s->saved < (char *)s ? (char *)s->saved : (char *)s;
    must(syscall(SYS_munmap, lowest - (1L << 36), 1L << 36));
    syscall(SYS_brk, s->zeroed[1].end);

    struct rusage usage;
    must(syscall(SYS_getrusage, RUSAGE_THREAD, &usage));
    int listed = 1;
    if (usage.ru_minflt + usage.ru_majflt != s->faults) {
        s->faults = usage.ru_minflt + usage.ru_majflt;
        drop(s->far_stack);
        listed = list_touched(s);
    }
    /* Clearing a page is far cheaper than faulting it in again. But pages that one input touched
     * would be cleared for ever, so now and then all are given back. */
    if (s->allowance <= 0) s->allowance = 4096 + 128 * s->touched_count;
    s->allowance -= s->touched_count;
    if (!listed || s->allowance <= 0) {
        for (int i = 0; i < 3; i++) drop(s->zeroed[i]);
        s->touched_count = s->allowance = 0;
    }
    for (size_t i = 0; i < s->touched_count; i++) fill_page(s, s->touched[i], NULL);
    for (size_t i = 0; i < s->saved_count; i++) fill_page(s, s->saved[i], s->copies + i * s->page);
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define UNLESS(value, skip) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skip)
#define ALLOW(call) UNLESS(SYS_##call, 1), RETURN(SECCOMP_RET_ALLOW)
#define IGNORE(call) UNLESS(SYS_##call, 1), RETURN(SECCOMP_RET_ERRNO)
#define REFUSE RETURN(SECCOMP_RET_TRAP | UNKNOWN_CALL)
#define ALLOW_WITHOUT(call, argument, bits) \
    UNLESS(SYS_##call, 4), LOAD(args[argument]), BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, 1), \
    REFUSE, RETURN(SECCOMP_RET_ALLOW)

static void trap_exits(void) {
    static const struct sock_filter rules[] = {
        LOAD(nr),
        /* The exit code reaches the handler as `si_errno`. */
        UNLESS(SYS_exit_group, 4), LOAD(args[0]), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, 0xff),
        BPF_STMT(BPF_ALU | BPF_OR | BPF_K, SECCOMP_RET_TRAP), BPF_STMT(BPF_RET | BPF_A, 0),
        /* Any signal ends the process, and the input is then run cold. */
        IGNORE(rt_sigaction), IGNORE(sigaltstack),
        ALLOW_WITHOUT(openat, 2, O_ACCMODE | O_CREAT), ALLOW_WITHOUT(prlimit64, 2, ~0u),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(pread64), ALLOW(lseek),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(statx), ALLOW(ioctl), ALLOW(fcntl), ALLOW(ppoll),
        ALLOW(close), ALLOW(close_range), ALLOW(dup3), ALLOW(brk), ALLOW(mmap), ALLOW(munmap),
        ALLOW(mremap), ALLOW(mprotect), ALLOW(madvise), ALLOW(mincore), ALLOW(futex),
        ALLOW(getrusage), ALLOW(times), ALLOW(clock_gettime), ALLOW(gettimeofday), ALLOW(sysinfo),
        ALLOW(getrandom), ALLOW(getpid), ALLOW(gettid), ALLOW(sched_getaffinity),
        ALLOW(rt_sigprocmask), ALLOW(rt_sigreturn), ALLOW(tgkill), ALLOW(exit),
#ifdef SYS_poll
        ALLOW(poll), ALLOW(time),
#endif
        REFUSE,
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, (struct sock_filter *)rules};
    must(syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L));
    must(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter));
}

/* Runs once at the start, and then at each exit. Returning starts the program. */
static void between_inputs(int signal, siginfo_t *info, void *context) {
    struct state *s = ((ucontext_t *)context)->uc_stack.ss_sp;
    size_t frame_size = s->stack + sizeof s->stack - (char *)context;
    unsigned char code = info->si_errno;
    (void)signal;
    if (!s->saved) {
        memcpy(s->frame, context, frame_size);
        save(s, (char *)s->argv);
        trap_exits();
    } else if (info->si_errno == UNKNOWN_CALL) {
        give_up();
    }
    restore(s);
    memcpy(context, s->frame, frame_size);
    must(syscall(SYS_close_range, 3, SPARE - 1, 0));
    for (int fd = 0; fd < 3; fd++) must(syscall(SYS_dup3, SPARE + fd, fd, 0));

    must(syscall(SYS_write, REPLIES, &code, 1L));
    if (syscall(SYS_read, REQUESTS, s->request, sizeof s->request) <= 0) give_up();
    char *argument = s->request + 1;
    for (int i = 1; i < s->argc; i++, argument += strlen(argument) + 1) s->argv[i] = argument;
}

/* Apart from `start`, so that a cold run leaves nothing of it on the stack. */
__attribute__((noinline)) static void begin(int argc, char **argv) {
    struct state *s = allocate(sizeof *s);
    s->argc = argc, s->argv = argv, s->page = getauxval(AT_PAGESZ);
    for (int fd = 0; fd < 5; fd++) must(syscall(SYS_dup3, fd, SPARE + fd, 0));
    /* A huge page would be cleared whole for each input. */
    syscall(SYS_prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv();
    stack_t *stack = (void *)s->frame;
    struct sigaction *action = (void *)s->request;
    stack->ss_sp = s, stack->ss_size = sizeof s->stack;
    action->sa_sigaction = between_inputs, action->sa_flags = SA_SIGINFO | SA_ONSTACK;
    must(syscall(SYS_sigaltstack, stack, NULL));
    must(sigaction(SIGSYS, action, NULL));
    syscall(SYS_kill, syscall(SYS_getpid), SIGSYS);
}

static void start(int argc, char **argv, char **environment) {
    for (; *environment; environment++) {
        const char *wanted = "FIREDRILL_WARM=", *found = *environment;
        while (*wanted && *wanted == *found) wanted++, found++;
        if (!*wanted) return begin(argc, argv);
    }
}

__attribute__((section(".preinit_array"), used)) static void (*const hook)(int, char **, char **) = start;
