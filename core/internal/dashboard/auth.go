package dashboard

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net"
	"net/http"
	"strings"
	"time"
)

const (
	// Each wrong token costs wrongTokenDelay, and nobody waits longer than maxTokenWait behind others.
	wrongTokenDelay, maxTokenWait = time.Second, 5 * time.Second

	sessionCookie = "aiflow_session"
	sessionLasts  = 30 * 24 * time.Hour
	// sessionState is the name under which the store's state has sessions. No flow can have it.
	sessionState = "/http"
)

// A tokenLimiter lets one token be checked at a time, and a wrong one keeps the turn for a
// while. So guesses are slow from any number of addresses and connections, and a
// quick answer cannot be told from a slow one without waiting for it.
type tokenLimiter chan struct{}

func (s *site) checkToken(w http.ResponseWriter, r *http.Request, given string) error {
	select {
	case s.tokenLimiter <- struct{}{}:
		defer func() { <-s.tokenLimiter }()
	case <-time.After(maxTokenWait):
		w.Header().Set("Retry-After", "5")
		return problemf(http.StatusTooManyRequests, "too many wrong tokens are being tried: wait a little")
	}
	if s.isToken(given) {
		return nil
	}
	s.runner.Log.Warn("a wrong HTTP token was tried", "from", peer(r))
	time.Sleep(wrongTokenDelay)
	return unauthorised(w, "that is not the token")
}

func (s *site) isToken(given string) bool {
	cfg := s.config()
	want, got := sha256.Sum256([]byte(cfg.Env(TokenVariable))), sha256.Sum256([]byte(strings.TrimSpace(given)))
	// A reload may have taken the token away.
	return CheckToken(cfg) == nil && subtle.ConstantTimeCompare(want[:], got[:]) == 1
}

func bearer(r *http.Request) (token string, given bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token, strings.EqualFold(scheme, "Bearer")
}

// stillAllowed says whether guard would let a request through again that it once has.
func (s *site) stillAllowed(r *http.Request) bool {
	if token, given := bearer(r); given {
		return s.isToken(token)
	}
	signedIn, _ := s.hasSession(r) // if the store is down, the client reconnects
	return signedIn
}

func unauthorised(w http.ResponseWriter, message string) error {
	w.Header().Set("WWW-Authenticate", `Bearer realm="aiflow"`)
	return problemf(http.StatusUnauthorized, "%s", message)
}

// guard lets through only a request with the token or a session.
func (s *site) guard(next http.Handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if token, given := bearer(r); given {
			if err := s.checkToken(w, r, token); err != nil {
				return err
			}
		} else if signedIn, err := s.hasSession(r); err != nil {
			return err
		} else if !signedIn && forPrograms(r) {
			return unauthorised(w, "send the token, as Authorization: Bearer TOKEN")
		} else if !signedIn {
			return s.askToSignIn(w, r)
		}
		next.ServeHTTP(w, r)
		return nil
	}
}

// sessionKey depends on the token, so that a new one ends every session. The store
// never has what the cookie holds.
func (s *site) sessionKey(cookie string) string {
	mac := hmac.New(sha256.New, []byte(s.config().Env(TokenVariable)))
	mac.Write([]byte(cookie))
	return hex.EncodeToString(mac.Sum(nil))
}

func (s *site) hasSession(r *http.Request) (bool, error) {
	cookies := r.CookiesNamed(sessionCookie)
	if len(cookies) == 0 {
		return false, nil
	}
	found, err := s.db.State(sessionState, s.sessionKey(cookies[0].Value))
	return len(found) > 0, err
}

func peer(r *http.Request) string {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}

// actor names the client for the audit log.
func actor(r *http.Request) string { return "http client " + peer(r) }
