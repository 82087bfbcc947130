package dashboard

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"strings"
	"time"

	"aiflow/core/internal/store"
)

// onward returns where to go after signing in, which is never another site.
func onward(next string) string {
	if _, err := url.ParseRequestURI(next); err != nil || !strings.HasPrefix(next, "/") || strings.Contains(next, "//") || strings.Contains(next, `\`) {
		return "/"
	}
	return next
}

func (s *site) loginPage(w http.ResponseWriter, r *http.Request) error {
	return s.showAlone(w, http.StatusOK, "login", alone{Title: "Sign in", Next: onward(r.URL.Query().Get("next"))})
}

func (s *site) login(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return badRequest(err)
	}
	next, typed := onward(r.PostForm.Get("next")), carried(r.PostForm)
	if err := s.checkToken(w, r, r.PostForm.Get("token")); err != nil {
		status, message := s.explain(r, err)
		return s.showAlone(w, status, "login", alone{Title: "Sign in", Problem: message, Next: next, Typed: typed})
	}
	session := rand.Text()
	entry := store.Entry{Key: s.sessionKey(session), Value: "true", Expires: store.At(time.Now().Add(sessionLasts))}
	err := s.db.Write(func(tx *store.Tx) error {
		return cmp.Or(tx.SetState(sessionState, []store.Entry{entry}), tx.Audit("", actor(r), "sign in", ""))
	})
	if err != nil {
		return err
	}
	setSession(w, r, session, int(sessionLasts.Seconds()))
	if len(typed) > 0 {
		return s.showTyped(w, r, next, typed)
	}
	return seeOther(w, r, next)
}

func (s *site) logout(w http.ResponseWriter, r *http.Request) error {
	for _, cookie := range r.CookiesNamed(sessionCookie) {
		ended := []store.Entry{{Key: s.sessionKey(cookie.Value)}}
		if err := s.db.Write(func(tx *store.Tx) error { return tx.SetState(sessionState, ended) }); err != nil {
			return err
		}
	}
	setSession(w, r, "", -1)
	return seeOther(w, r, "/login")
}

// setSession is lax, so that a link from chat opens signed in. Only a proxy can add
// TLS, and the browser's Origin tells of it.
func setSession(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https://") || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}
