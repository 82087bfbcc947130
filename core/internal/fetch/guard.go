package fetch

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"syscall"
	"unicode"

	"code.dny.dev/ssrf"
)

// A guard refuses addresses that are not public. It judges the address that is
// about to be dialled, so neither a redirect nor a DNS answer gets around it.
type guard struct {
	public  *ssrf.Guardian
	allowed []allowance
}

// An allowance has a name or a range of addresses. Port 0 is any port.
type allowance struct {
	name      string
	addresses netip.Prefix
	port      uint16
}

func newGuard(entries []string) (*guard, error) {
	g := &guard{public: ssrf.New(ssrf.WithAnyPort())}
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		allowed, ok := parseAllowance(entry)
		if !ok {
			// What comes before an @ may be a password.
			return nil, fmt.Errorf("allowed host %q: write a host, host:port or CIDR range, such as nas.local:8080 or 10.0.0.0/8",
				entry[strings.LastIndex(entry, "@")+1:])
		}
		g.allowed = append(g.allowed, allowed)
	}
	return g, nil
}

func parseAllowance(entry string) (allowance, bool) {
	if addresses, err := netip.ParsePrefix(entry); err == nil {
		return allowance{addresses: addresses}, true
	}
	var a allowance
	if host, port, err := net.SplitHostPort(entry); err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return a, false
		}
		entry, a.port = host, uint16(number)
	}
	if ip, err := netip.ParseAddr(strings.Trim(entry, "[]")); err == nil {
		a.addresses = netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen())
		return a, true
	}
	a.name = hostName(entry)
	return a, a.name != "" && !strings.ContainsFunc(a.name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	})
}

func hostName(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") }

// check judges one of the addresses that host resolved to.
func (g *guard) check(host string, to netip.AddrPort) error {
	ip := to.Addr().Unmap()
	for _, a := range g.allowed {
		named := a.name != "" && a.name == hostName(host)
		if (named || a.addresses.Contains(ip)) && (a.port == 0 || a.port == to.Port()) {
			return nil
		}
	}
	if g.public.SafeAddr(ip) != nil {
		return permanent("%s is not a public address; to read from it, add %s to AIFLOW_ALLOW_HOSTS or to `allow_hosts` in the config", ip, host)
	}
	return nil
}

func (g *guard) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: timeLimit, Control: func(_, resolved string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return err
		}
		return g.check(host, to)
	}}
	return dialer.DialContext(ctx, network, address)
}
