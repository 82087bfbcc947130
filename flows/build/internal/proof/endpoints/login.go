package endpoints

import (
	"context"
	"net/http"
	"net/url"

	"github.com/tidwall/gjson"

	"aiflow/core/text/lazy"
	"aiflow/flows/build/internal/blueprint"
)

var passwordValue = lazy.Regexp(`(?i)("password"\s*:\s*")`)

// Credentials returns what a browser needs to be logged in. Both are empty if no login has worked.
func (t *Tester) Credentials() (token string, cookies []*http.Cookie) {
	if t.user == nil {
		return "", nil
	}
	return t.user.token, t.cookies(t.user)
}

func (t *Tester) cookies(s *session) []*http.Cookie {
	return s.jar.Cookies(&url.URL{Scheme: "http", Host: t.client.address, Path: "/api/"})
}

func (t *Tester) isNew() bool { return t.blueprint.Stack != blueprint.Existing }

// token looks one level down too. An existing repository has its own word for it.
func (t *Tester) token(r reply) string {
	keys := []string{"token", "access_token", "accessToken", "access", "jwt"}
	if t.isNew() {
		return gjson.Get(r.body, "token").Str
	}
	for _, object := range outerObjects(r.body) {
		for _, key := range keys {
			if token := object.Get(key).Str; token != "" {
				return token
			}
		}
	}
	return ""
}

func (t *Tester) logIn(ctx context.Context, e blueprint.Endpoint, req request) {
	s := newSession()
	r := t.sendAs(ctx, s, req)
	if !t.accept(e, req, r) {
		return
	}
	if s.token = t.token(r); s.token == "" && (t.isNew() || len(t.cookies(s)) == 0) {
		t.fault(e, `%s must answer with a "token", and answered %s`, req, r)
		return
	}
	t.made[e.String()] = exchange{req, r}
	// Only a login that can fail shows that the signup was stored.
	wrong := request{req.method, req.path, passwordValue().ReplaceAllString(req.body, "${1}not-")}
	if wrong != req {
		if r := t.sendAs(ctx, newSession(), wrong); r.ok() && t.token(r) != "" {
			t.fault(e, "%s must be refused, as its password is wrong, and was given a token.", wrong)
		}
	}
	if t.user == nil {
		t.user, t.login = s, e
	}
}

func (t *Tester) logInAgain(ctx context.Context) bool {
	s := newSession()
	r := t.sendAs(ctx, s, t.made[t.login.String()].request)
	if r.ok() {
		s.token, t.user = t.token(r), s
	}
	return r.ok()
}

func (t *Tester) checkRefusal(ctx context.Context, e blueprint.Endpoint, req request) {
	switch r := t.sendAs(ctx, newSession(), req); {
	case r.err != nil:
		t.fault(e, "%s gave no answer to a call without a token: %v.", req, r.err)
	case r.refused() || r.sentToLogin && !t.isNew():
	case r.html && isAPI(e.Path):
		t.fault(e, "%s answered HTML to a call without a token: register its route, and refuse such a call with 401. It answered %s", req, r)
	default:
		t.fault(e, "%s is private, so without a token it must answer 401 or 403, and it answered %s", req, r)
	}
}
