package audit

import (
	"encoding/binary"
	"fmt"
	"iter"
	"os"
	"slices"
)

const (
	// spoolBytes is how much a spool holds in memory. In a crawl of up to fewURLs it is roomySpoolBytes, so that
	// findings, which are read back in another order, seldom need a file.
	spoolBytes, roomySpoolBytes = 512 << 10, 4 << 20
	fewURLs                     = 20_000
	// A spool reads longRead bytes at once while it is read in order, and else shortRead.
	longRead, shortRead = 32 << 10, 512
	sizeBytes           = 4
)

// scratch makes the spools of one audit, for one goroutine at a time. After its first error they give zero values,
// so that err need be looked at only before anything is stored.
type scratch struct {
	// dir is the crawl file's: the folder for temporary files is often memory.
	dir   string
	limit int
	files []*os.File
	err   error
}

// spool keeps what is written once and seldom read, so that it takes no memory in a large crawl.
type spool struct {
	*scratch
	limit int
	file  *os.File
	// filed bytes are in the file, and tail holds the rest.
	filed int64
	tail  []byte
	// block is the part of the file that was read last, from blockAt on.
	block   []byte
	blockAt int64
}

// spot is where a note is in its spool. The zero value is none.
type spot int64

func (s *scratch) spool() *spool { return &spool{scratch: s, limit: s.limit} }

func (s *scratch) fail(err error) {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("the audit cannot use its scratch file: %w; if the disk is full, free some space, and else check the folder's permissions", err)
	}
}

func (s *scratch) close() {
	for _, file := range s.files {
		_ = file.Close() // Nothing in it is needed any more.
		_ = os.Remove(file.Name())
	}
}

// start returns an empty note to fill and add, before anything else is added.
func (s *spool) start() draft {
	if len(s.tail) > s.limit {
		s.flush()
	}
	// append would grow it in smaller steps, and copy more.
	if cap(s.tail)-len(s.tail) < shortRead {
		s.tail = slices.Grow(s.tail, max(shortRead, min(len(s.tail), s.limit-len(s.tail)+longRead)))
	}
	return draft(s.tail).number(0)
}

// add takes the tail back with a note at its end, and fills in the note's size.
func (s *spool) add(d draft) spot {
	at := len(s.tail)
	binary.LittleEndian.PutUint32(d[at:], uint32(len(d)-at-sizeBytes))
	s.tail = d
	return spot(s.filed) + spot(at) + 1
}

func (s *spool) flush() {
	if s.file == nil && s.err == nil {
		var err error
		if s.file, err = os.CreateTemp(s.dir, ".audit-*"); err == nil {
			s.files = append(s.files, s.file)
			_ = os.Remove(s.file.Name()) // Where an open file can be removed, not even a crash leaves it behind.
		}
		s.fail(err)
	}
	if s.err == nil {
		_, err := s.file.Write(s.tail)
		s.fail(err)
	}
	s.filed, s.tail = s.filed+int64(len(s.tail)), s.tail[:0]
}

// read returns a note, which is valid until the spool is used again.
func (s *spool) read(at spot) note {
	if at == 0 {
		return nil
	}
	size := s.bytes(int64(at-1), sizeBytes)
	return s.bytes(int64(at-1)+sizeBytes, int64(size.number()))
}

// all yields the notes in the order in which they were added.
func (s *spool) all() iter.Seq2[spot, note] {
	return func(yield func(spot, note) bool) {
		for at := spot(1); int64(at) <= s.filed+int64(len(s.tail)); {
			n := s.read(at)
			if s.err != nil || !yield(at, n) {
				return
			}
			at += spot(sizeBytes + len(n))
		}
	}
}

func (s *spool) bytes(at, size int64) note {
	switch end := s.blockAt + int64(len(s.block)); {
	case s.err != nil:
		return nil
	case at >= s.filed:
		return s.tail[at-s.filed:][:size]
	case at >= s.blockAt && at+size <= end:
	case at >= s.blockAt && at <= end+shortRead:
		s.load(at, max(size, shortRead, min(2*int64(len(s.block)), longRead)))
	default:
		s.load(at, max(size, shortRead))
	}
	if s.err != nil {
		return nil
	}
	return s.block[at-s.blockAt:][:size]
}

func (s *spool) load(at, size int64) {
	size = min(size, s.filed-at)
	s.block, s.blockAt = slices.Grow(s.block[:0], int(size))[:size], at
	_, err := s.file.ReadAt(s.block, at)
	s.fail(err)
}
