package render

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// noNetwork has a page try each way out that is not an ordinary request, towards listeners of the test's own.
func noNetwork(t *testing.T, b *Browser) {
	var config net.ListenConfig
	tcp, err := config.Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tcp.Close() }()
	udp, err := config.ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = udp.Close() }()
	var connections, packets atomic.Int32
	go func() {
		for c, err := tcp.Accept(); err == nil; c, err = tcp.Accept() {
			connections.Add(1)
			_ = c.Close()
		}
	}()
	go func() {
		if _, _, err := udp.ReadFrom(make([]byte, 2048)); err == nil {
			packets.Add(1)
		}
	}()

	file := filepath.Join(t.TempDir(), "local.js")
	if err := os.WriteFile(file, []byte(`say("file")`), 0o600); err != nil {
		t.Fatal(err)
	}
	fill := strings.NewReplacer("$TCP", tcp.Addr().String(), "$UDP", udp.LocalAddr().String(), "$FILE", filepath.ToSlash(file)).Replace
	out := fill(`fetch("http://$TCP/f"); new WebSocket("ws://$TCP/w")`)
	s := new(site)
	p := s.page(fill(`<link rel=preconnect href=http://$TCP><link rel=prefetch href=http://$TCP/p>
		<script type=speculationrules>{"prefetch": [{"urls": ["/s1"]}], "prerender": [{"urls": ["/s2"]}]}</script>
		<iframe src="http://$TCP/frame"></iframe><iframe sandbox=allow-scripts srcdoc='<script>` + out + `</script>'></iframe>
		<object data=http://$TCP/o></object><a id=a href=/d download></a><a id=n href=/n target=_blank ping=/ping></a>
		<script src="file://$FILE"></script><script>
		new WebSocket("ws://$TCP/").onclose = () => say("socket closed");
		const code = URL.createObjectURL(new Blob(['` + out + `']));
		new Worker(code); new SharedWorker(code); navigator.serviceWorker.register("/sw.js");
		say("popup " + open("http://$TCP/popup")); a.click(); n.click();
		new WebTransport("https://$UDP/").ready.catch(() => say("transport failed"));
		const peer = new RTCPeerConnection({iceServers: [{urls: "stun:$UDP"}, {urls: "turn:$TCP?transport=tcp", username: "u", credential: "c"}]});
		peer.createDataChannel("d"); peer.setLocalDescription().then(() => say("offered"));
		onpagehide = () => fetch("/bye", {keepalive: true});
		setTimeout(() => say("waited"), 1500)</script>`))
	// The page is on the listener's own origin, where browsers are most trusting.
	p.URL = fmt.Sprintf("http://%s/", tcp.Addr())
	r := mustRender(t, b, p)
	expect(t, r, "[socket closed]", "[popup null]", "[offered]", "[waited]")
	if connections.Load() != 0 || packets.Load() != 0 || strings.Contains(string(r.HTML), "[file]") {
		t.Errorf("%d connections and %d packets got out:\n%s", connections.Load(), packets.Load(), r.HTML)
	}
}
