package search

// BuildWithin is Build with another bound on the bytes that it sorts in memory.
var BuildWithin = build
