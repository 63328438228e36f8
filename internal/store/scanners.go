package store

import "database/sql"

// database/sql fills a named type by printing the value and parsing it again. These scanners convert it.

type integer interface {
	~int | ~int64 | ~uint8 | ~uint32
}

type wholeScanner[T integer] struct{ into *T }

func whole[T integer](into *T) sql.Scanner { return wholeScanner[T]{into} }

func (s wholeScanner[T]) Scan(value any) error {
	number, ok := value.(int64)
	if !ok {
		return errPacking
	}
	*s.into = T(number)
	return nil
}

type textScanner[T ~string] struct{ into *T }

func text[T ~string](into *T) sql.Scanner { return textScanner[T]{into} }

func (s textScanner[T]) Scan(value any) error {
	words, ok := value.(string)
	if !ok {
		return errPacking
	}
	*s.into = T(words)
	return nil
}
