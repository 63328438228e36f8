package render

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/chromedp/cdproto/cdp"
)

// maxMessage bounds what a page can make us hold, say by logging a huge string. It has room for the
// largest document, at six bytes for an escaped character.
const maxMessage = 6*largestHTML + 1<<20

var errGone = errors.New("the browser has ended")

// conn speaks the DevTools protocol over a pair of pipes, each message ending in a zero byte.
type conn struct {
	out  chan []byte
	gone chan struct{}

	mu        sync.Mutex
	last      int64
	calls     map[int64]chan message
	listeners map[string]func(method string, params []byte)
}

type message struct {
	ID      int64           `json:"id,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *struct {
		Message string `json:"message"`
	} `json:"error,omitempty"`
}

// newConn returns a connection that lasts until r ends.
func newConn(r io.Reader, w io.Writer) *conn {
	c := &conn{out: make(chan []byte), gone: make(chan struct{}), calls: map[int64]chan message{}, listeners: map[string]func(string, []byte){}}
	go c.read(r)
	go func() {
		for {
			select {
			case data := <-c.out:
				_, _ = w.Write(data) // A broken pipe ends the reader too.
			case <-c.gone:
				return
			}
		}
	}()
	return c
}

func (c *conn) read(r io.Reader) {
	defer close(c.gone)
	in := bufio.NewReaderSize(r, 64<<10)
	var data []byte
	for {
		part, err := in.ReadSlice(0)
		if len(data) <= maxMessage {
			data = append(data, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return
		}
		var m message
		if json.Unmarshal(data[:len(data)-1], &m) == nil {
			c.deliver(m)
		}
		data = nil
	}
}

func (c *conn) deliver(m message) {
	c.mu.Lock()
	waiting, listener := c.calls[m.ID], c.listeners[m.Session]
	delete(c.calls, m.ID)
	c.mu.Unlock()
	if waiting != nil {
		waiting <- m
	} else if listener != nil && m.Method != "" {
		listener(m.Method, m.Params)
	}
}

func (c *conn) ended() bool {
	select {
	case <-c.gone:
		return true
	default:
		return false
	}
}

// session addresses one tab or, without an id, the browser.
type session struct {
	*conn
	id string
}

// listen passes the session's events, in order, to a function that must not block.
func (s session) listen(listener func(method string, params []byte)) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners[s.id] = listener
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.listeners, s.id)
	}
}

// call sends a command and waits for its result.
func call[P, R any](ctx context.Context, s session, command cdp.Command[P, R], params P) (result R, err error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return result, err
	}
	reply := make(chan message, 1)
	s.mu.Lock()
	s.last++
	id := s.last
	s.calls[id] = reply
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.calls, id)
	}()
	data, err := json.Marshal(message{ID: id, Session: s.id, Method: command.Method, Params: encoded})
	if err != nil {
		return result, err
	}
	for out := s.out; ; out = nil {
		select {
		case out <- append(data, 0):
		case m := <-reply:
			if m.Error != nil {
				return result, fmt.Errorf("%s: %s", command.Method, m.Error.Message)
			}
			err = json.Unmarshal(m.Result, &result)
			return result, err
		case <-s.gone:
			return result, errGone
		case <-ctx.Done():
			return result, ctx.Err()
		}
	}
}

// do is call for a command whose result is of no use.
func do[P, R any](ctx context.Context, s session, command cdp.Command[P, R], params P) error {
	_, err := call(ctx, s, cdp.Command[P, struct{}](command), params)
	return err
}
