// Package guides holds only tests. They run each page of docs/guides as it is printed, with bash and the real
// command, against loopback sites that stand in for the hosts it names. Each guide's world has a file of its own.
//
// A guide's fenced blocks are taken in order:
//
//   - sh: each command must succeed, unless it ends in a comment such as "# exits with 3". The folder and the
//     exported variables carry over to the next.
//   - text: lines that the sh block before it printed, in this order. Lines may be left out, and "…" stands for
//     any part of one.
//   - any language followed by file=NAME: saved under that name.
//   - any other: its world must take it with block, and test it.
package guides
