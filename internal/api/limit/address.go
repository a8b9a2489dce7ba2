// Package limit shares a node fairly among its callers. It decides who a request is from, how
// often they may call, how much work they have caused, and how much they may keep open. Each
// node keeps its own counts, in bounded memory.
package limit

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and CIDR ranges.
func ParseProxies(entries []string) (Proxies, error) {
	var proxies Proxies
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		network, err := netip.ParsePrefix(entry)
		if err != nil {
			address, ok := parseAddress(entry)
			if !ok {
				return nil, fmt.Errorf("trusted proxy %q is neither an IP address nor a range such as 10.0.0.0/8", entry)
			}
			network = netip.PrefixFrom(address, address.BitLen())
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// Address returns the address that a request counts against: the nearest hop
// that is not a trusted proxy. An IPv6 address stands for its /64, since one
// household has that many.
func (p Proxies) Address(r *http.Request) netip.Addr {
	address, _ := parseAddress(r.RemoteAddr)
	if p.trust(address) {
		// Each proxy appends its peer, so only the right end cannot be forged.
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		for hops != "" && p.trust(address) {
			comma := strings.LastIndexByte(hops, ',')
			hop, ok := parseAddress(strings.TrimSpace(hops[comma+1:]))
			if !ok {
				break
			}
			address, hops = hop, hops[:max(comma, 0)]
		}
	}
	return household(address)
}

// Peer returns the address that a connection counts against, before any request has come. That is
// none if the peer is a trusted proxy.
func (p Proxies) Peer(remoteAddr string) (_ netip.Addr, counts bool) {
	address, ok := parseAddress(remoteAddr)
	return household(address), ok && !p.trust(address)
}

func household(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

func (p Proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// parseAddress reads an address with or without a port.
func parseAddress(text string) (netip.Addr, bool) {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, err = netip.ParseAddr(text)
	}
	return address.Unmap().WithZone(""), err == nil
}
