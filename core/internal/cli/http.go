package cli

import (
	"context"
	"fmt"
	"net"
	"slices"

	"aiflow/core/internal/daemon"
	"aiflow/core/internal/dashboard"
)

func (s *shell) serveWithSite(ctx context.Context, d *daemon.Daemon, address string) error {
	listener, err := listen(address)
	if err != nil {
		return err
	}
	defer listener.Close()
	if err := s.openFor(d); err != nil {
		return err
	}
	if err := s.addSite(d, listener); err != nil {
		return err
	}
	return d.Serve(ctx)
}

// listen opens the dashboard's port. A port alone, or with no host, is on the loopback
// interface: opening it to the world takes an address that says so.
func listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		port = address
	}
	if _, err := net.LookupPort("tcp", port); err != nil || port == "" {
		return nil, usage(fmt.Errorf("--http takes an address and a port, such as 127.0.0.1:8377, and not %q", address))
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, usage(fmt.Errorf("--http: %w", err))
	}
	return listener, nil
}

// addSite has the daemon answer on the listener. The store must be open.
func (s *shell) addSite(d *daemon.Daemon, listener net.Listener) error {
	tokenIn := dashboard.TokenVariable
	if s.services.Config.Env(dashboard.TokenVariable) == "" {
		token, path, err := dashboard.KeptToken(s.services.Config)
		if err != nil {
			return err
		}
		// As a variable it is masked like any secret, after a reload too.
		s.Env, tokenIn = append(slices.Clip(s.Env), dashboard.TokenVariable+"="+token), path
		services, err := s.readConfig()
		if err != nil {
			return usage(err)
		}
		s.services = services
		s.runner.Use(services)
	}
	if err := dashboard.CheckToken(s.services.Config); err != nil {
		return usage(err)
	}
	d.Site = func(ctx context.Context, wake func()) error {
		s.runner.Log.Info("dashboard", "url", "http://"+listener.Addr().String(), "token_in", tokenIn)
		if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
			s.runner.Log.Warn("the dashboard serves plain HTTP beyond this machine: keep it behind TLS or on a private network")
		}
		return dashboard.Serve(ctx, listener, s.runner, wake)
	}
	return nil
}
