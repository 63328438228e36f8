package audit

// RunWithin is Run with spools that hold only so many bytes in memory.
var RunWithin = runWithin
