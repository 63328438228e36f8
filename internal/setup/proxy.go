package setup

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// proxyFromEnvironment is the value of --proxy that leaves the choice to HTTPS_PROXY and its kin.
const proxyFromEnvironment = "env"

func isProxyName(text string) bool { return !strings.ContainsAny(text, ":@/") }

func (b *builder) setProxy(text string) error {
	name := strings.ToLower(text)
	address, named := b.proxies[name]
	switch {
	case named:
		return set(&b.Proxy, parseProxy)(address)
	case !isProxyName(text):
		return set(&b.Proxy, parseProxy)(text)
	case name == proxyFromEnvironment:
		return nil
	case b.current.stored && b.proxies == nil:
		// A crawl can be read on a machine that lacks its proxy. Should it be resumed like this, its
		// requests fail and do not leave from the wrong country: .invalid never resolves (RFC 6761).
		b.Proxy = &url.URL{Scheme: "http", Host: "proxy-not-configured.invalid"}
		return nil
	}
	names := slices.Sorted(maps.Keys(b.proxies))
	advice := "give a URL such as http://proxy.example.com:8080, or define the name under [proxies] in the config file"
	if len(names) > 0 {
		advice = "give a URL or one of " + strings.Join(names, ", ")
	}
	return fmt.Errorf("no proxy is named %s; %s", quote(text), Suggest(name, names, advice))
}

// parseProxy reads a proxy URL, http unless it says otherwise. Its errors quote none of it.
func parseProxy(text string) (*url.URL, error) {
	scheme, rest, hasScheme := strings.Cut(text, "://")
	if !hasScheme {
		scheme, rest = "http", text
	}
	proxy := &url.URL{Scheme: strings.ToLower(scheme)}
	if !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
		return nil, errors.New("this kind of proxy is not supported; start its URL with http://, https:// or socks5://")
	}
	// Cut by hand, so that a password needs no escaping.
	if at := strings.LastIndexByte(rest, '@'); at >= 0 {
		name, password, hasPassword := strings.Cut(rest[:at], ":")
		proxy.User, rest = url.User(unescape(name)), rest[at+1:]
		if hasPassword {
			proxy.User = url.UserPassword(unescape(name), unescape(password))
		}
	}
	proxy.Host = strings.TrimSuffix(rest, "/")
	parsed, err := url.Parse("//" + proxy.Host)
	port, _ := strconv.Atoi(proxy.Port())
	validPort := port > 0 && port <= 65535 || hasScheme && proxy.Port() == ""
	if err != nil || parsed.Host != proxy.Host || proxy.Hostname() == "" || !validPort || !hostOnly.MatchString(proxy.Host) {
		return nil, errors.New("this is not a proxy URL; write it as http://HOST:PORT or socks5://NAME:PASSWORD@HOST:PORT")
	}
	return proxy, nil
}
