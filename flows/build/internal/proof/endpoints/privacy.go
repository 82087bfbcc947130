package endpoints

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/flows/build/internal/blueprint"
)

// storedData is what one of the user's writes put in a table.
type storedData struct {
	data
	table string
	// account says that it is from the signup.
	account bool
}

// shownIn says whether a reply has one of the texts or, if there are none, a record with the same values.
func (d data) shownIn(body string) (shown bool) {
	if len(d.texts) == 0 {
		return d.lookIn(body, "") == present
	}
	// A short text such as Ann may be part of another by chance.
	const distinct = 8
	holds := func(value string) bool {
		return slices.ContainsFunc(d.texts, func(text string) bool { return value == text || len(text) >= distinct && strings.Contains(value, text) })
	}
	if !gjson.Valid(body) {
		return holds(fold(body))
	}
	walk("", gjson.Parse(body), 0, func(_ string, value gjson.Result) { shown = shown || holds(fold(value.Str)) })
	return shown
}

func (t *Tester) isPrivate(table string) bool {
	return slices.Contains(t.blueprint.PrivateTables(), table)
}

func (t *Tester) remember(e blueprint.Endpoint, req request) {
	table, columns := t.table(e)
	// An id is left out, since it may be that of something that is shared.
	sent := dataIn(req.body, func(key string) bool {
		return (len(columns) == 0 || slices.Contains(columns, key)) && !strings.HasSuffix(key, "id")
	})
	t.stored = append(t.stored, storedData{sent, table, e.Access == blueprint.Signup})
}

// addStranger signs the second user up and logs them in, if anything is private.
func (t *Tester) addStranger(ctx context.Context) {
	if t.user == nil || len(t.blueprint.PrivateTables()) == 0 {
		return
	}
	s := newSession()
	for _, e := range append(t.inPhase(signingUp), t.login) {
		if e.SecondBody == "" || e.Untried != "" {
			continue
		}
		req := request{e.Method, pathToCall(e), e.SecondBody}
		r := t.sendAs(ctx, s, req)
		if !r.ok() {
			t.fault(e, "%s, for a second user, must answer 2xx, and answered %s", req, r)
			return
		}
		if e.Access == blueprint.Login {
			s.token, t.stranger = t.token(r), s
		}
	}
	t.strangerSaw = map[string]string{}
	for _, get := range t.inPhase(reading) {
		if req, err := t.request(get); err == nil && t.stranger != nil && get.Untried == "" && t.timeouts < mostTimeouts {
			t.strangerSaw[get.String()] = t.sendAs(ctx, s, req).body
		}
	}
}

// checkPrivateReads has both users call every GET. A table counts as kept private only if the
// first was shown its data, since otherwise the second's reply says nothing.
func (t *Tester) checkPrivateReads(ctx context.Context) {
	kept, leaked := map[string]bool{}, map[string]bool{}
	for _, get := range t.inPhase(reading) {
		req, err := t.request(get)
		if err != nil || t.stranger == nil || get.Untried != "" || t.timeouts >= mostTimeouts {
			continue
		}
		own, other := t.send(ctx, get, req), t.sendAs(ctx, t.stranger, req)
		for _, secret := range t.secrets(get, req) {
			switch {
			case other.ok() && secret.shownIn(other.body):
				leaked[secret.table] = true
				t.fault(get, "%s shows a second user what the first wrote to the private table %s. It answered %s", req, secret.table, other)
			case own.ok() && secret.shownIn(own.body) && other.err == nil && other.status != http.StatusUnauthorized:
				kept[secret.table] = true
			}
		}
	}
	why := "no GET showed even the first what they had written to it"
	if t.stranger == nil {
		why = "no second user could log in"
	}
	for _, table := range t.blueprint.ReadablePrivateTables() {
		switch {
		case leaked[table], slices.Contains(t.doubted, table):
		case kept[table]:
			t.KeptPrivate = append(t.KeptPrivate, table)
		default:
			t.Untried = append(t.Untried, fmt.Sprintf("The private table %s was not tried with a second user: %s.", table, why))
		}
	}
}

// secrets is the user's data that a GET must not show the second user. It leaves out
// whatever the second could have from elsewhere.
func (t *Tester) secrets(get blueprint.Endpoint, req request) (secrets []storedData) {
	known := []string{req.path}
	for _, e := range t.blueprint.Endpoints {
		known = append(known, e.SecondBody)
	}
	for _, s := range t.stored {
		if !t.isPrivate(s.table) {
			known = append(known, s.texts...)
		}
	}
	readsShared := slices.ContainsFunc(get.Tables, func(table string) bool { return !t.isPrivate(table) })
	for _, s := range t.stored {
		published := get.Access == blueprint.Public && slices.Contains(get.Tables, s.table)
		// What is shared may bear its author's name.
		if !t.isPrivate(s.table) || published || s.account && readsShared {
			continue
		}
		// A default that every new user gets is no secret. The signup came before that look.
		before := t.strangerSaw[get.String()]
		if s.account {
			before = ""
		}
		elsewhere, texts := fold(strings.Join(known, "\n")+"\n"+before), len(s.texts)
		s.texts = slices.DeleteFunc(slices.Clone(s.texts), func(text string) bool { return strings.Contains(elsewhere, text) })
		if (texts == 0 || len(s.texts) > 0) && !s.shownIn(before) {
			secrets = append(secrets, s)
		}
	}
	return secrets
}

// checkPrivateWrite has the second user make a write that bears the id of a private row, before
// the first does. A 2xx alone is no fault: a delete may answer so when it finds nothing.
func (t *Tester) checkPrivateWrite(ctx context.Context, e blueprint.Endpoint, req request) {
	if t.stranger == nil || e.Method == http.MethodGet || !t.touchesPrivateRow(e) {
		return
	}
	watchers := t.watch(ctx, e, req)
	r := t.sendAs(ctx, t.stranger, req)
	if !r.ok() {
		return
	}
	// Nothing that it writes to counts as kept private, until the write is seen to be harmless.
	harmless := false
	defer func() {
		if !harmless {
			t.doubted = append(t.doubted, e.Tables...)
			t.KeptPrivate = slices.DeleteFunc(t.KeptPrivate, func(table string) bool { return slices.Contains(e.Tables, table) })
		}
	}()
	watched := false
	for _, w := range watchers {
		after := t.look(ctx, w)
		// A reply that differs each time shows nothing.
		if !w.before.ok() || after.reply.body != t.look(ctx, w).reply.body {
			continue
		}
		if watched = true; after.reply.body != w.before.body {
			t.fault(e, "%s lets a second user change the first one's private data: it answered %d, and the first one's %s then answered %s", req, r.status, after.request, after.reply)
			return
		}
	}
	for _, secret := range t.secrets(e, request{path: req.path + req.body}) {
		if len(secret.texts) > 0 && secret.shownIn(r.body) {
			t.fault(e, "%s shows a second user what the first wrote to the private table %s. It answered %s", req, secret.table, r)
			return
		}
	}
	if harmless = watched; !watched {
		t.Untried = append(t.Untried, fmt.Sprintf("%s answered a second user with %d, and no GET shows whether that changed the first one's data.", e, r.status))
	}
}

func (t *Tester) touchesPrivateRow(e blueprint.Endpoint) bool {
	written, _ := t.table(e)
	return slices.ContainsFunc(t.sources(e), func(post blueprint.Endpoint) bool {
		table, _ := t.table(post)
		// Anyone may name a user, as in a message to them.
		return t.isPrivate(table) && (post.Access != blueprint.Signup || e.Method != http.MethodPost && written == table)
	})
}
