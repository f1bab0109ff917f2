package main

/*
#include <string.h>
#include <sys/prctl.h>

#ifndef __GLIBC__
#define SLACK 0
#else
#define SLACK 1000000

// Go's monitor thread wakes every 20 microseconds at first, and again after each slow
// system call, which is much of what a short scan costs. Threads inherit their timer
// slack, so it is set before the runtime starts any. The language server keeps
// exact timers, since an editor waits on them. Only glibc passes the arguments here.
__attribute__((constructor)) static void loosen_timers(int argc, char **argv) {
	if ((argc < 2 || strcmp(argv[1], "lsp") != 0) && prctl(PR_GET_TIMERSLACK) < SLACK) {
		prctl(PR_SET_TIMERSLACK, (unsigned long)SLACK, 0UL, 0UL, 0UL);
	}
}
#endif
*/
import "C"

// timerSlack is how late a timer may fire, in nanoseconds; 0 where it is left alone.
const timerSlack = C.SLACK
