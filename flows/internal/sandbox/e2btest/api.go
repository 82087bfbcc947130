// Package e2btest stands in for E2B in tests. It implements the API and the protocol of
// envd, E2B's agent in each machine, as E2B's published source defines them. A machine
// is a folder here, and its processes run under bubblewrap with no network at all.
package e2btest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

// Key is the one API key that the server accepts.
const Key = "e2b_0123456789abcdef0123456789abcdef01234567"

// An Order is a request for a machine.
type Order struct {
	Template string `json:"templateID"`
	Seconds  int    `json:"timeout"`
	Internet bool   `json:"allow_internet_access"`
	Network  struct {
		Public bool     `json:"allowPublicTraffic"`
		Allow  []string `json:"allowOut"`
		Deny   []string `json:"denyOut"`
	} `json:"network"`
}

// A Server is E2B, with the template "base".
type Server struct {
	// URL is the API's address, and SandboxURL that of the machines.
	URL, SandboxURL string

	t        testing.TB
	mu       sync.Mutex
	machines map[string]*machine
	orders   []Order
	faults   map[string]int
}

// New starts a server that ends with the test. A machine that is left by then fails it.
func New(t testing.TB) *Server {
	_, err := exec.LookPath("bwrap")
	flowtest.Need(t, err == nil, "bubblewrap")
	s := &Server{t: t, machines: map[string]*machine{}, faults: map[string]int{}}
	api, envd := http.NewServeMux(), http.NewServeMux()
	api.HandleFunc("POST /v2/sandboxes", s.withKey(s.create))
	api.HandleFunc("DELETE /sandboxes/{id}", s.withKey(s.delete))
	envd.HandleFunc("POST /files", s.inMachine(withFile((*machine).upload)))
	envd.HandleFunc("GET /files", s.inMachine(withFile((*machine).download)))
	envd.HandleFunc("POST /process.Process/Start", s.inMachine((*machine).start))
	s.URL, s.SandboxURL = s.serve(api), s.serve(envd)
	t.Cleanup(func() {
		for _, id := range s.Machines() {
			t.Errorf("E2B sandbox %s was never deleted", id)
			s.End(id)
		}
	})
	return s
}

// Fail answers the next request of a kind, such as "POST /files", with a status.
// The message quotes the request's key, as a careless proxy might.
func (s *Server) Fail(pattern string, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[pattern] = status
}

// Orders returns the orders that made a machine.
func (s *Server) Orders() []Order {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.orders)
}

// Machines returns the ids of those that exist.
func (s *Server) Machines() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.machines))
}

// End deletes a machine, and reports whether it existed.
func (s *Server) End(id string) bool {
	s.mu.Lock()
	m := s.machines[id]
	delete(s.machines, id)
	s.mu.Unlock()
	if m != nil {
		if err := m.destroy(); err != nil {
			s.t.Error(err)
		}
	}
	return m != nil
}

func (s *Server) serve(mux *http.ServeMux) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, pattern := mux.Handler(r)
		s.mu.Lock()
		status := s.faults[pattern]
		delete(s.faults, pattern)
		s.mu.Unlock()
		if status != 0 {
			refuse(w, status, http.StatusText(status)+" "+r.Header.Get("X-Api-Key"))
			return
		}
		mux.ServeHTTP(w, r)
	}))
	s.t.Cleanup(server.Close)
	return server.URL
}

func (s *Server) withKey(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Api-Key") != Key {
			refuse(w, http.StatusUnauthorized, "unknown API key")
			return
		}
		next(w, r)
	}
}

func (s *Server) create(w http.ResponseWriter, r *http.Request) {
	order := Order{Seconds: 15, Internet: true}
	order.Network.Public = true
	err := json.NewDecoder(r.Body).Decode(&order)
	switch {
	case err != nil || order.Template == "" || r.Header.Get("Content-Type") != "application/json":
		refuse(w, http.StatusBadRequest, "the body is no order for a sandbox")
	case order.Template != "base":
		refuse(w, http.StatusNotFound, "no such template")
	case order.Seconds > 3600:
		refuse(w, http.StatusBadRequest, "the timeout is over 1 hour")
	case slices.ContainsFunc(order.Network.Deny, isDomain):
		refuse(w, http.StatusBadRequest, "denyOut takes no domains")
	case slices.ContainsFunc(order.Network.Allow, isDomain) && !slices.Contains(order.Network.Deny, "0.0.0.0/0"):
		refuse(w, http.StatusBadRequest, "domains in allowOut need 0.0.0.0/0 in denyOut")
	default:
		s.boot(w, order)
	}
}

func isDomain(entry string) bool {
	address, _, _ := strings.Cut(entry, "/")
	_, err := netip.ParseAddr(address)
	return err != nil
}

func (s *Server) boot(w http.ResponseWriter, order Order) {
	m, err := newMachine()
	if err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
		return
	}
	m.life, m.end = context.WithTimeout(context.Background(), time.Duration(order.Seconds)*time.Second)
	m.token = rand.Text()
	id := strings.ToLower(rand.Text())
	s.mu.Lock()
	s.machines[id], s.orders = m, append(s.orders, order)
	s.mu.Unlock()
	reply(w, http.StatusCreated, map[string]string{"templateID": order.Template, "sandboxID": id, "envdAccessToken": m.token})
}

func (s *Server) delete(w http.ResponseWriter, r *http.Request) {
	if !s.End(r.PathValue("id")) {
		refuse(w, http.StatusNotFound, "no such sandbox")
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) inMachine(next func(*machine, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Api-Key") != "" {
			s.t.Error("the API key was sent to a sandbox")
		}
		s.mu.Lock()
		m := s.machines[r.Header.Get("E2b-Sandbox-Id")]
		if m != nil {
			m.busy.Add(1)
			defer m.busy.Done()
		}
		s.mu.Unlock()
		switch {
		case m == nil || m.life.Err() != nil || r.Header.Get("E2b-Sandbox-Port") != "49983":
			refuse(w, http.StatusBadGateway, "no such sandbox")
		case r.Header.Get("X-Access-Token") != m.token:
			refuse(w, http.StatusUnauthorized, "wrong access token")
		default:
			next(m, w, r)
		}
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	}{status, message})
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have hung up.
}
