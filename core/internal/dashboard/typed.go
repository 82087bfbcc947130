package dashboard

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// A form that is sent without a session travels through the sign-in form, and is shown
// again afterwards. It is never acted on, and nothing of it is stored.
const (
	typedPrefix = "typed "
	// maxTyped still fits smallBody once it is percent-encoded.
	maxTyped = 300 << 10
)

// readTyped returns the text of a form, and holds no more than that in memory.
func readTyped(r *http.Request) (url.Values, error) {
	tooLong := problemf(http.StatusUnauthorized, "you are signed out, and this form is too long to keep: sign in in another tab, then send it again")
	parts, err := r.MultipartReader()
	if err != nil {
		r.Body = http.MaxBytesReader(nil, r.Body, smallBody)
		if r.ParseForm() != nil {
			return nil, tooLong
		}
		return r.PostForm, nil
	}
	typed := url.Values{}
	for room := int64(maxTyped); room > 0; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return typed, nil
		} else if err != nil {
			return nil, badRequest(err)
		}
		value := []byte(part.FileName()) // of a file, only that there was one
		if len(value) == 0 {
			if value, err = io.ReadAll(io.LimitReader(part, room)); err != nil {
				return nil, badRequest(err)
			}
		}
		typed.Add(part.FormName(), string(value))
		room -= int64(len(value) + len(part.FormName()) + 64)
	}
	return nil, tooLong
}

// askToSignIn answers a page's request that has no session.
func (s *site) askToSignIn(w http.ResponseWriter, r *http.Request) error {
	if r.Method == http.MethodPost && (r.URL.Path == "/start" || strings.HasPrefix(r.URL.Path, "/runs/")) {
		typed, err := readTyped(r)
		if err != nil {
			return err
		} else if len(typed) > 0 {
			return s.showAlone(w, http.StatusUnauthorized, "login", alone{
				Title: "Sign in", Problem: "you were signed out, so nothing was done. What you typed is kept", Next: onward(r.URL.Path), Typed: typed,
			})
		}
	}
	address := "/login"
	if r.Method == http.MethodGet && r.RequestURI != "/" {
		address += "?next=" + url.QueryEscape(r.URL.RequestURI())
	}
	return seeOther(w, r, address)
}

// carried returns the form that came through the sign-in form.
func carried(form url.Values) url.Values {
	typed := url.Values{}
	for name, values := range form {
		if name, ok := strings.CutPrefix(name, typedPrefix); ok {
			typed[name] = values
		}
	}
	return typed
}

// showTyped shows the page that a form for address came from, with what was typed.
func (s *site) showTyped(w http.ResponseWriter, r *http.Request, address string, typed url.Values) error {
	problem := "you are signed in again, and nothing has been sent yet"
	if rest, ok := strings.CutPrefix(address, "/runs/"); ok {
		id, _, _ := strings.Cut(rest, "/")
		r.SetPathValue("id", id)
		r.PostForm = typed
		return s.showRun(w, r, http.StatusOK, problem)
	}
	if typed.Get("file") != "" {
		problem += attachAgain
	}
	return s.showForm(w, r, typed, http.StatusOK, problem)
}
