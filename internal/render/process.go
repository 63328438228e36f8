package render

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
)

// patience is how long the browser itself, as against a page, may take to answer on a busy machine.
const patience = time.Minute

// process is one run of Chromium. It is driven over pipes, so no other program can connect to it, and it
// ends by itself when we die.
type process struct {
	session
	// stop ends the process and its children, and removes the profile.
	stop func()
	// pages counts the pages given to it, and open those not yet done. Browser.mu guards both.
	pages, open int
}

func arguments(o Options, profile string) []string {
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window",
		// What is not intercepted goes to a proxy whose name, like every name and address, does not resolve.
		"--proxy-server=http://nowhere.invalid", "--proxy-bypass-list=<-loopback>", "--host-resolver-rules=MAP * ~NOTFOUND",
		// UDP would go round a proxy. Chrome and its headless shell spell the WebRTC switch differently.
		"--disable-quic", "--webrtc-ip-handling-policy=disable_non_proxied_udp", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-domain-reliability",
		"--disable-client-side-phishing-detection", "--disable-breakpad", "--disable-crash-reporter", "--disable-field-trial-config",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps",
		"--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain",
		"--disable-gpu", "--mute-audio", "--hide-scrollbars", "--deny-permission-prompts", "--block-new-web-contents",
		// Every tab runs as if it were in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-hang-monitor", "--disable-dev-shm-usage",
		"--disable-blink-features=AutomationControlled",
		"--disable-features=" + strings.Join([]string{
			// These would change the address that was asked for.
			"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "HttpsFirstModeIncognito",
			// These talk to the local network or to Google.
			"MediaRouter", "DialMediaRouteProvider", "WebRtcHideLocalIpsWithMdns", "OptimizationHints", "Translate", "AutofillServerCommunication",
			// These start processes that no page needs.
			"SpareRendererForSitePerProcess", "BackForwardCache", "Prerender2", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI",
		}, ","),
	}
	if os.Geteuid() == 0 {
		// Chromium refuses to start its sandbox as root.
		args = append(args, "--no-sandbox")
	}
	if o.UserAgent != "" {
		args = append(args, "--user-agent="+o.UserAgent)
	}
	return args
}

func launch(ctx context.Context, o Options) (*process, error) {
	profile, remove, err := newProfile()
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder for the browser: %w", err)
	}
	theirIn, ourOut, err1 := os.Pipe()
	ourIn, theirOut, err2 := os.Pipe()
	cmd := exec.CommandContext(context.WithoutCancel(ctx), o.Path, arguments(o, profile)...)
	cmd.Env = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+filepath.Join(profile, "crashes"))
	said := new(lastWords)
	// Children share this pipe, so Wait returns once they too have ended.
	cmd.Stderr, cmd.WaitDelay = said, 2*time.Second
	exited := make(chan struct{})
	if err = errors.Join(err1, err2); err == nil {
		attach(cmd, theirIn, theirOut)
		err = run(cmd, exited)
	}
	_, _ = theirIn.Close(), theirOut.Close()
	release := func() {
		_, _ = ourOut.Close(), ourIn.Close()
		remove()
	}
	if err != nil {
		release()
		return nil, fmt.Errorf("cannot start the browser: %w", err)
	}
	p := &process{session: session{conn: newConn(ourIn, ourOut)}}
	p.stop = sync.OnceFunc(func() {
		select {
		case <-exited: // Its number may be another's by now.
		default:
			kill(cmd.Process)
			<-exited
		}
		release()
		<-p.gone
	})
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if do(limited, p.session, browser.GetVersion, cdp.Empty{}) != nil {
		p.stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s did not start as a browser%s; check that it runs, or name another with --chromium", o.Path, said.quote())
	}
	return p, nil
}

// run starts cmd from a thread that lives as long as it does, because Linux ties a child's life to that of
// the thread.
func run(cmd *exec.Cmd, exited chan<- struct{}) error {
	started := make(chan error)
	go func() {
		defer close(exited)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait()    // It ends by being killed.
			kill(cmd.Process) // Children may be left after a crash.
		}
	}()
	return <-started
}

// lastWords keeps the end of a program's error output.
type lastWords struct{ text []byte }

func (l *lastWords) Write(p []byte) (int, error) {
	l.text = append(l.text, p...)
	l.text = l.text[max(0, len(l.text)-16<<10):]
	return len(p), nil
}

// quote gives the fatal line, or else the last.
func (l *lastWords) quote() string {
	var chosen string
	for line := range strings.Lines(string(l.text)) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(chosen, "FATAL") {
			chosen = line
		}
	}
	if chosen == "" {
		return ""
	}
	return fmt.Sprintf(" (it said %q)", cut(chosen, maxText))
}
