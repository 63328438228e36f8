package static

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
)

// place is a word's document, and its number among that document's words.
type place struct{ document, position int }

// sorter collects places under keys, and gives them back by rising key. What outgrows its memory goes to a temporary
// file in sorted runs, which are merged in the end.
type sorter struct {
	memory, used int
	lists        map[string]*[]byte
	file         *os.File
	ends         []int64
	runs         []*run
	err          error
}

// record is a key's places within one run, as varints.
type record struct {
	Key    string
	Places []byte
}

type run struct {
	decoder *gob.Decoder
	head    record
}

func newSorter(memory int) *sorter { return &sorter{memory: memory, lists: map[string]*[]byte{}} }

// add takes each key's places in rising order.
func (s *sorter) add(key []byte, p place) {
	list := s.lists[string(key)]
	if list == nil {
		list = new([]byte)
		s.lists[string(key)] = list
		s.used += len(key) + 80 // a map entry and a slice header
	}
	s.used -= cap(*list)
	*list = binary.AppendUvarint(binary.AppendUvarint(*list, uint64(p.document)), uint64(p.position))
	if s.used += cap(*list); s.used > s.memory {
		s.spill()
	}
}

func (s *sorter) spill() {
	defer func() { s.used, s.lists = 0, map[string]*[]byte{} }()
	if s.err == nil && s.file == nil {
		s.file, s.err = os.CreateTemp("", "crawlgauge-export-")
	}
	if s.err != nil {
		return
	}
	out := bufio.NewWriter(s.file)
	encoder := gob.NewEncoder(out)
	for _, key := range slices.Sorted(maps.Keys(s.lists)) {
		if s.err = encoder.Encode(record{key, *s.lists[key]}); s.err != nil {
			return
		}
	}
	flushed := out.Flush()
	end, err := s.file.Seek(0, io.SeekCurrent)
	s.ends, s.err = append(s.ends, end), errors.Join(flushed, err)
}

// rewind ends the adding.
func (s *sorter) rewind() error {
	s.spill()
	start := int64(0)
	for _, end := range s.ends {
		r := &run{decoder: gob.NewDecoder(io.NewSectionReader(s.file, start, end-start))}
		s.runs, start = append(s.runs, r), end
		s.advance(r)
	}
	return s.err
}

// advance reads a run's next record. At its end, the key is empty.
func (s *sorter) advance(r *run) {
	r.head = record{}
	if err := r.decoder.Decode(&r.head); err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
}

// peek returns the lowest key left, or "".
func (s *sorter) peek() (key string) {
	for _, r := range s.runs {
		if r.head.Key != "" && (key == "" || r.head.Key < key) {
			key = r.head.Key
		}
	}
	return key
}

// take returns a key's places, and forgets that key and all before it.
func (s *sorter) take(key string) ([]place, error) {
	var places []place
	for _, r := range s.runs {
		for ; r.head.Key != "" && r.head.Key <= key; s.advance(r) {
			for rest := r.head.Places; r.head.Key == key && len(rest) > 0; {
				document, n := binary.Uvarint(rest)
				position, m := binary.Uvarint(rest[n:])
				places, rest = append(places, place{int(document), int(position)}), rest[n+m:]
			}
		}
	}
	return places, s.err
}

func (s *sorter) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
