package botload

import (
	"cmp"
	"context"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
)

// A damaged line's duration or size beyond these counts as unknown, or it would be most of the sums.
const (
	longestRequest  = 30 * 24 * time.Hour
	largestResponse = 1 << 42
)

// limits bound the memory of a pass.
type limits struct {
	// urls, names and mainAddresses are the rows kept: of URLs, of each other list, and of each bot's addresses.
	urls, names, mainAddresses int
	// addresses are counted exactly up to this many for a side, and botAddresses for one bot.
	addresses, botAddresses int
	// ticks are held in memory, at 8 bytes each.
	ticks int
}

// Read makes one pass over the logs. It stops with the context's error when that ends.
func Read(ctx context.Context, inputs []accesslog.Input, o Options) (*Result, error) {
	return read(ctx, inputs, o, limits{
		urls: 100_000, names: 10_000, mainAddresses: 256, addresses: 200_000, botAddresses: 5000, ticks: 2 << 20,
	})
}

func read(ctx context.Context, inputs []accesslog.Input, o Options, l limits) (_ *Result, err error) {
	p, err := newPass(o, l)
	defer func() {
		_ = p.rates.file.discard()
		if p.verification != nil {
			_ = p.verification.held.Close()
		}
		if err != nil {
			_ = p.spool.Close()
		}
	}()
	if err != nil {
		return nil, err
	}
	summary, err := accesslog.Read(ctx, inputs, o.Options, func(batch []accesslog.Record) error {
		for i := range batch {
			p.take(&batch[i])
		}
		return cmp.Or(ctx.Err(), p.tidy())
	})
	if err == nil && p.verification != nil {
		err = p.verification.release(ctx, p.agents.visitors, func(r *Request) error {
			p.count(r)
			return p.tidy()
		})
	}
	if err != nil {
		return nil, err
	}
	return p.finish(ctx, summary)
}

func (p *pass) take(line *accesslog.Record) {
	if p.filter.drops(line) {
		return
	}
	r, from := &p.request, p.agents.name(line.UserAgent)
	if from.own {
		p.own++
		return
	}
	*r = Request{
		Time: line.Time, Bot: from.bot, Alias: from.alias, NoAgent: from.noAgent, Address: line.Client,
		Host: line.Host, Method: line.Method, Target: line.Target, Bytes: -1, Duration: -1,
	}
	if line.Timed && line.Duration <= longestRequest {
		r.Duration = line.Duration
	}
	if line.Bytes <= largestResponse {
		r.Bytes = line.Bytes
	}
	if line.Status > 0 && line.Status < len(p.statuses) {
		r.Status = line.Status
	}
	if p.verification != nil {
		p.verification.hold(r)
	} else {
		p.count(r)
	}
}

// tidy keeps memory within its bounds, and reports a scratch file that failed.
func (p *pass) tidy() error {
	if p.verification != nil && p.verification.held.failed() != nil {
		return p.verification.held.failed()
	}
	return cmp.Or(p.spool.failed(), p.rates.spill())
}
