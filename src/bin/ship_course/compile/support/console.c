/* This file is linked into each C program. It varies the clock, and reports where a crash was. */
#define _GNU_SOURCE
#include <stdio.h>

#ifdef _WIN32
/* Through a pipe, the program would hold its lines back. */
__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#else
#include <time.h>
#include <unistd.h>

/* Each start is on another day, so that srand(time(NULL)) gives a new fleet without a wait. */
__attribute__((weak)) time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    now.tv_sec -= getpid() * 2654435761u % 100000007;
    if (result != NULL) *result = now.tv_sec;
    return now.tv_sec;
}
#endif

#ifdef __GLIBC__
#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

extern char __executable_start;

/* Names the crash on standard error, and has addr2line name the lines that led to it. */
static void report(int number) {
    void *frames[12];
    char places[12][24], program[32], *words[16] = {"addr2line", "-e", program};
    dprintf(2, "\nFatal signal: %s\n", strsignal(number));
    snprintf(program, sizeof program, "/proc/%d/exe", getpid());
    int count = backtrace(frames, 12);
    /* The first two frames are this handler's, and the third is the crash itself. */
    for (int at = 2; at < count; at++) {
        unsigned long address = (char *)frames[at] - &__executable_start;
        /* A caller's frame points just behind its call, which may be on the next line. */
        if (at > 2) address--;
        snprintf(places[at], sizeof places[at], "%lx", address);
        words[at + 1] = places[at];
    }
    if (vfork() == 0) {
        dup2(2, 1);
        execvp(words[0], words);
        _exit(1);
    }
    wait(NULL);
    raise(number);
}

__attribute__((constructor)) static void watch_for_crashes(void) {
    /* Endless recursion leaves no room on the usual stack. */
    static char room[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
    struct sigaction action = {.sa_handler = report, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (int at = 0; at < 5; at++) sigaction(numbers[at], &action, NULL);
}
#endif
