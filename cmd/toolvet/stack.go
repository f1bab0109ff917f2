package main

// growStack makes the stack as large as most scans need while it holds one frame.
// Left to itself it doubles five times, and each copy walks every frame.
//
//go:noinline
func growStack(touch bool) byte {
	if !touch {
		return 0 // The frame is reserved on entry, and its pages stay untouched.
	}
	var frame [120 << 10]byte
	return last(frame[:])
}

//go:noinline
func last(bytes []byte) byte { return bytes[len(bytes)-1] }
