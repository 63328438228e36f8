package store

// These make SQL values where Go works them out.

// orNull gives null for a zero value.
func orNull[T comparable](value T) any {
	var zero T
	return nullUnless(value != zero, value)
}

func nullUnless(known bool, value any) any {
	if !known {
		return nil
	}
	return value
}

// filled is orNull without an allocation for what is empty.
func filled(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
