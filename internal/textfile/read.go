// Package textfile reads lists and other small text files as people really save them: from any editor or
// spreadsheet, in any common encoding, with whatever stray spaces came along.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Error says what is wrong with a file, and where.
type Error struct {
	File string
	// Line counts from 1. It is 0 when the fault is the whole file's.
	Line int
	// Message gives the cause and the next step.
	Message string
	// Err is the operating system's error, if there was one.
	Err error
}

// Error names the file, any line, the cause and the next step.
func (e *Error) Error() string {
	return Place(e.File, e.Line) + ": " + e.Message
}

// Unwrap returns the operating system's error.
func (e *Error) Unwrap() error { return e.Err }

// Place names a line of a file, or the whole file for line 0.
func Place(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s line %d", file, line)
}

// Read returns a file's text as UTF-8 with "\n" line ends. A file of more than maxBytes is refused.
func Read(path string, maxBytes int64) (string, error) {
	data, err := Load(path, maxBytes)
	if err != nil {
		return "", err
	}
	return Decode(path, data)
}

// ReadFrom is Read for a stream, such as standard input. The name is for error messages.
func ReadFrom(name string, r io.Reader, maxBytes int64) (string, error) {
	data, err := LoadFrom(name, r, maxBytes)
	if err != nil {
		return "", err
	}
	return Decode(name, data)
}

// Load is Read without Decode, for a file whose encoding matters to others.
func Load(path string, maxBytes int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case info.IsDir():
		return nil, &Error{File: path, Message: "this is a folder; name a file in it"}
	case info.Size() > maxBytes:
		return nil, tooLarge(path, maxBytes)
	}
	return LoadFrom(path, f, maxBytes)
}

// LoadFrom is Load for a stream.
func LoadFrom(name string, r io.Reader, maxBytes int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	if int64(len(data)) > maxBytes {
		return nil, tooLarge(name, maxBytes)
	}
	return data, nil
}

func unreadable(name string, err error) error {
	cause := err
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		cause = path.Err
	}
	message := fmt.Sprintf("cannot be read (%v); check the path", cause)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		message = "no such file; check the name and the folder"
	case errors.Is(err, fs.ErrPermission):
		message = "no permission to read it; change its permissions or use a copy"
	}
	return &Error{File: name, Message: message, Err: err}
}

func tooLarge(name string, maxBytes int64) error {
	limit := fmt.Sprintf("%d KiB", maxBytes>>10)
	if maxBytes%(1<<20) == 0 {
		limit = fmt.Sprintf("%d MiB", maxBytes>>20)
	}
	return &Error{File: name, Message: "larger than the limit of " + limit + "; check that it is the right file, or shorten it"}
}
