package export

import (
	"bytes"
	"testing"
)

func TestEveryByteIsJudgedInEveryPlace(t *testing.T) {
	for _, filler := range []byte{' ', '!', '-', 'a', '~'} {
		for place := range 19 {
			for b := range 256 {
				text := bytes.Repeat([]byte{filler}, 19)
				text[place] = byte(b)
				want := ' ' <= b && b <= '~'
				if printable(string(text)) != want || ordinary(string(text)) != (want && b != ',' && b != '"' && b != ';') {
					t.Fatalf("%q is misjudged", text)
				}
			}
		}
	}
}
