package audit

import (
	"encoding/binary"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// draft is a note being written: numbers and texts, one after another.
type draft []byte

// note is read in the order in which it was written. Past its end it gives zero values.
type note []byte

func (d draft) number(n uint32) draft { return binary.LittleEndian.AppendUint32(d, n) }

func (n *note) number() uint32 {
	if len(*n) < 4 {
		return 0
	}
	number := binary.LittleEndian.Uint32(*n)
	*n = (*n)[4:]
	return number
}

func (d draft) wide(n uint64) draft { return binary.LittleEndian.AppendUint64(d, n) }

func (n *note) wide() uint64 {
	if len(*n) < 8 {
		return 0
	}
	number := binary.LittleEndian.Uint64(*n)
	*n = (*n)[8:]
	return number
}

func (d draft) text(text string) draft { return append(d.number(uint32(len(text))), text...) }

func (n *note) text() string { return string(n.bytes()) }

// bytes is text without a copy.
func (n *note) bytes() []byte {
	size := n.number()
	text := (*n)[:size]
	*n = (*n)[size:]
	return text
}

// keepLink keeps what standing shows of a link.
func (s *site) keepLink(l *page.Link) spot {
	return s.keptLinks.add(s.keptLinks.start().number(uint32(l.Type) | uint32(l.Position)<<8).text(l.Anchor))
}

func (s *site) keptLink(at spot) page.Link {
	n := s.keptLinks.read(at)
	kind := n.number()
	return page.Link{Type: page.LinkType(kind), Position: page.Position(kind >> 8), Anchor: n.text()}
}
