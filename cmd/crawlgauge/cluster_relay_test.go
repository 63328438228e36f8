//go:build unix

package main

import (
	"context"
	"net"
	"net/url"
	"sync"
)

// relay is the network between some machines and the database.
type relay struct {
	// flag has a machine use it.
	flag string
	// stalled is locked while nothing gets through, and nobody is told.
	stalled sync.RWMutex

	mu sync.Mutex
	// up ends when the database goes away, and with it all connections.
	up   context.Context
	down context.CancelFunc
}

func (f *fleet) relay() *relay {
	database, err := url.Parse(f.database)
	must(f, err)
	listener, err := new(net.ListenConfig).Listen(f.Context(), "tcp", "127.0.0.1:0")
	must(f, err)
	f.Cleanup(func() { _ = listener.Close() })
	target := database.Host
	database.Host = listener.Addr().String()
	r := &relay{flag: "--database=" + database.String()}
	r.bringUp(f.Context())
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go r.connect(conn, target)
		}
	}()
	return r
}

func (r *relay) bringUp(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.up, r.down = context.WithCancel(ctx)
}

func (r *relay) connect(machine net.Conn, target string) {
	r.mu.Lock()
	up := r.up
	r.mu.Unlock()
	database, err := new(net.Dialer).DialContext(up, "tcp", target)
	if err != nil {
		_ = machine.Close()
		return
	}
	defer context.AfterFunc(up, func() { _, _ = machine.Close(), database.Close() })()
	go r.carry(machine, database)
	r.carry(database, machine)
}

func (r *relay) carry(to, from net.Conn) {
	defer func() { _ = to.Close() }()
	for buffer := make([]byte, 16<<10); ; {
		n, readErr := from.Read(buffer)
		r.stalled.RLock()
		_, err := to.Write(buffer[:n])
		if r.stalled.RUnlock(); err != nil || readErr != nil {
			return
		}
	}
}
