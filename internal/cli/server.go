package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// openForServer is openManager for a process that lasts: it keeps crawls ready for screens, and can reach the sample
// shop. A parallel of 0 is the default. The caller calls end.
func (a *App) openForServer(ctx context.Context, log func(error), parallel int) (m *projects.Manager, end func() error, err error) {
	shop := new(demoShop)
	m, err = a.openManager(ctx, func(o *projects.Options) {
		o.Log, o.NetworkFor, o.Parallel, o.Workspace.HeavyFrom = log, shop.networkFor, parallel, workspace.HeavyBytes
	})
	if err != nil {
		shop.close()
		return nil, nil, err
	}
	return m, func() error {
		defer shop.close()
		return m.Close()
	}, nil
}

// serverLog writes errors that come from many requests at once.
func (a *App) serverLog() func(error) {
	var mu sync.Mutex
	return func(err error) {
		mu.Lock()
		defer mu.Unlock()
		a.printError(err)
	}
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err == nil {
		return listener, nil
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	return nil, fmt.Errorf("cannot listen on %s (%w); if crawlgauge serves there already, open that, or else choose another address with --listen", address, err)
}

// browsable returns the origin at which this machine reaches a listener.
func browsable(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", tcp.Port)
	}
	return "http://" + addr.String()
}
