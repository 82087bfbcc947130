package dashboard

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

const (
	// Only a request that starts a run may be large: it has room for a file in base64.
	smallBody, largeBody = 1 << 20, command.MaxFileBytes/3*4 + 1<<20
	// transferTimeout is how long a client may take to send a request, or to take an answer.
	transferTimeout = 5 * time.Minute

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

type site struct {
	runner       *runner.Runner
	db           *store.Store
	wake         func()
	tokenLimiter tokenLimiter
	pages        *pages
}

// Serve answers on the listener until ctx ends. It calls wake when it has changed a run.
func Serve(ctx context.Context, listener net.Listener, r *runner.Runner, wake func()) error {
	pages, err := loadPages()
	if err != nil {
		return err
	}
	s := &site{runner: r, db: r.Store, wake: wake, tokenLimiter: make(tokenLimiter, 1), pages: pages}
	server := &http.Server{
		Handler: s.handler(), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: transferTimeout, WriteTimeout: transferTimeout,
		IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(r.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP: %w", err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

func (s *site) config() *config.Config { return s.runner.Services().Config }

// A handler returns its error before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

func (s *site) handler() http.Handler {
	private := http.NewServeMux()
	for _, routes := range []map[string]handler{s.apiRoutes(), s.pageRoutes()} {
		for pattern, do := range routes {
			private.Handle(pattern, s.adapt(do))
		}
	}
	private.Handle("/", s.adapt(func(w http.ResponseWriter, r *http.Request) error { return noRoute(private, w, r) }))

	public := http.NewServeMux()
	public.HandleFunc("GET /healthz", s.health)
	public.Handle("GET /login", s.adapt(s.loginPage))
	public.Handle("POST /login", s.adapt(s.login))
	public.Handle("/", s.adapt(s.guard(private)))

	sameOrigin := http.NewCrossOriginProtection()
	return s.adapt(func(w http.ResponseWriter, r *http.Request) error {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		if sameOrigin.Check(r) != nil {
			return problemf(http.StatusForbidden, "a request from another origin is not allowed to change anything")
		}
		limit := int64(smallBody)
		if r.URL.Path == "/api/runs" || r.URL.Path == "/start" {
			limit = largeBody
		}
		if r.ContentLength > limit {
			return &http.MaxBytesError{Limit: limit}
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		public.ServeHTTP(w, r)
		return nil
	})
}

// noRoute tells a wrong method from a wrong address.
func noRoute(mux *http.ServeMux, w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return problemf(http.StatusNotFound, "there is nothing at %s", r.URL.Path)
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	return problemf(http.StatusMethodNotAllowed, "%s takes %s, and not %s", r.URL.Path, strings.Join(allowed, " or "), r.Method)
}

// A problem is the client's to fix.
type problem struct {
	status int
	error
}

func (p problem) Unwrap() error { return p.error }

func problemf(status int, format string, args ...any) error {
	return problem{status, fmt.Errorf(format, args...)}
}

func badRequest(err error) error {
	if err == nil {
		return nil
	}
	return problem{http.StatusBadRequest, err}
}

// explain returns an error's status and words, and logs it if it is aiflow's own.
func (s *site) explain(r *http.Request, err error) (status int, message string) {
	message = s.config().Mask(err.Error())
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		if tooLarge.Limit == largeBody {
			return http.StatusRequestEntityTooLarge, "the request is too large: a file may have at most 20 MiB"
		}
		return http.StatusRequestEntityTooLarge, "the request is larger than the limit of 1 MiB"
	} else if p, ok := errors.AsType[problem](err); ok {
		return p.status, message
	} else if _, ok := errors.AsType[runner.Refusal](err); ok {
		return http.StatusConflict, message
	} else if errors.Is(err, store.ErrNotFound) {
		return http.StatusNotFound, message
	}
	s.runner.Log.Error("a request failed", "route", r.Pattern, "error", err)
	return http.StatusInternalServerError, message
}

func forPrograms(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path+"/", "/api/") || r.URL.Path == "/metrics"
}

func (s *site) adapt(do handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := do(w, r)
		if err == nil {
			return
		}
		status, message := s.explain(r, err)
		if forPrograms(r) {
			_ = writeJSON(w, status, map[string]string{"error": message}) // strings always marshal
		} else if s.showAlone(w, status, "error", alone{Title: http.StatusText(status), Problem: message}) != nil {
			http.Error(w, message, status)
		}
	}
}

// health needs no token, so it says nothing but whether the store answers.
func (s *site) health(w http.ResponseWriter, _ *http.Request) {
	if _, err := s.db.Faults(); err != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", plainText)
	fmt.Fprintln(w, "ok")
}
