package tracing

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/config"
)

// A sender posts spans to one destination. Its errors hold no header, no path
// and nothing that the server said, since any of those may be a key.
type sender struct {
	source
	to     config.Destination
	client *http.Client
}

// A temporary failure took no span, so trying again counts none twice.
type temporary struct {
	error
	// wait is what the server asked for, or zero.
	wait time.Duration
}

// Check sends a request with no spans, which tries the address and the keys.
func Check(ctx context.Context, traces config.Traces, to config.Destination) error {
	s := &sender{source: source{resource: traces.Resource}, to: to}
	defer s.closeIdle()
	return s.send(ctx, nil)
}

func (s *sender) send(ctx context.Context, spans []wire) error {
	if err := s.connect(); err != nil {
		return err
	}
	request, err := s.post(ctx, s.request(spans))
	if err != nil {
		return err
	}
	response, err := s.client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
			return temporary{error: failure.Err}
		} else if failure.Timeout() {
			return fmt.Errorf("no answer within %s", s.to.Timeout)
		} else if strings.Contains(failure.Err.Error(), "malformed HTTP") {
			return errors.New("the answer is not HTTP, so this may be a port for gRPC")
		}
		return failure.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	return verdict(response)
}

func (s *sender) post(ctx context.Context, body []byte) (*http.Request, error) {
	if s.to.Gzip {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(body) // a buffer takes every write
		_ = packer.Close()
		body = packed.Bytes()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.to.URL, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("its address cannot be used")
	}
	request.Header = s.to.Header.Clone()
	request.Header.Set("Content-Type", "application/x-protobuf")
	request.Header.Set("User-Agent", strings.TrimSuffix("aiflow/"+s.version, "/"))
	if s.to.Gzip {
		request.Header.Set("Content-Encoding", "gzip")
	}
	return request, nil
}

func verdict(response *http.Response) error {
	const longestAnswer = 64 << 10
	answer, _ := io.ReadAll(io.LimitReader(response.Body, longestAnswer)) // the status stands without it
	status, format := response.StatusCode, response.Header.Get("Content-Type")
	refusal := fmt.Errorf("HTTP %d %s", status, http.StatusText(status))
	switch {
	case slices.Contains([]int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}, status):
		seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
		return temporary{refusal, time.Duration(seconds) * time.Second}
	case status >= 300:
		return refusal
	case strings.HasPrefix(format, "text/html"):
		return errors.New("the answer is a web page")
	case strings.HasPrefix(format, "application/x-protobuf") && rejected(answer) > 0:
		return fmt.Errorf("it rejected %d of the spans", rejected(answer))
	}
	return nil
}

func (s *sender) connect() error {
	if s.client != nil {
		return nil
	}
	trust := &tls.Config{}
	if s.to.Roots != "" {
		pem, err := os.ReadFile(s.to.Roots)
		if err != nil {
			return fmt.Errorf("read its certificate: %w", err)
		}
		if trust.RootCAs = x509.NewCertPool(); !trust.RootCAs.AppendCertsFromPEM(pem) {
			return fmt.Errorf("%s holds no certificate in PEM form", s.to.Roots)
		}
	}
	if s.to.ClientCertificate != "" {
		pair, err := tls.LoadX509KeyPair(s.to.ClientCertificate, s.to.ClientKey)
		if err != nil {
			return fmt.Errorf("read the client certificate and its key: %w", err)
		}
		trust.Certificates = []tls.Certificate{pair}
	}
	s.client = &http.Client{
		Timeout:   s.to.Timeout,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: trust, ForceAttemptHTTP2: true, IdleConnTimeout: 30 * time.Second},
		// A redirect would take the headers to another host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return nil
}

func (s *sender) closeIdle() {
	if s.client != nil {
		s.client.CloseIdleConnections()
	}
}
