package main

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestTimersAreLoosened(t *testing.T) {
	slack, err := unix.PrctlRetInt(unix.PR_GET_TIMERSLACK, 0, 0, 0, 0)
	if err != nil {
		t.Skip("this system has no timer slack:", err)
	}
	if slack < timerSlack {
		t.Errorf("the timer slack is %d ns, want %d", slack, timerSlack)
	}
}
