package endpoints

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/flows/build/internal/blueprint"
)

const mostWatchers = 4

// A nearness is how surely a GET must show a write.
type nearness int

const (
	// own reads the write's path, the list that it is in, or one of that list.
	own nearness = iota
	// sharing reads the table that is written, though perhaps only a count.
	sharing
	// related may show the write, and need not: it has a filter, say.
	related
)

// A watcher is a GET that may show a write. It is called before that too, since
// data that was there already proves nothing.
type watcher struct {
	blueprint.Endpoint
	nearness
	before reply
}

// table returns the one of an endpoint's tables that has most of its body's fields, and those fields.
func (t *Tester) table(e blueprint.Endpoint) (name string, fields []string) {
	for _, used := range e.Tables {
		var found []string
		for _, table := range t.blueprint.Tables {
			for _, column := range table.Columns {
				if table.Name == used && fieldOf(gjson.Parse(e.Body), bare(column.Name)).Exists() {
					found = append(found, bare(column.Name))
				}
			}
		}
		if name == "" || len(found) > len(fields) {
			name, fields = used, found
		}
	}
	return name, fields
}

func (t *Tester) watchers(e blueprint.Endpoint, req request) (all []watcher) {
	table, _ := t.table(e)
	for _, get := range t.inPhase(reading) {
		if get.Untried != "" || get.Access == blueprint.Private && t.user == nil {
			continue
		}
		write, read := shape(e.Path), shape(get.Path)
		near := watcher{Endpoint: get, nearness: related}
		if write == read || write+"/{}" == read || write == read+"/{}" {
			unfiltered := watcher{Endpoint: get, nearness: own}
			if unfiltered.ExamplePath = ""; write == read {
				unfiltered.ExamplePath, _, _ = strings.Cut(req.path, "?")
			}
			if all = append(all, unfiltered); get.ExamplePath == "" {
				continue
			}
		} else if get.ExamplePath == "" && slices.Contains(get.Tables, table) {
			near.nearness = sharing
		}
		if get.Route() == e.Route() || slices.ContainsFunc(get.Tables, func(name string) bool { return slices.Contains(e.Tables, name) }) {
			all = append(all, near)
		}
	}
	slices.SortStableFunc(all, func(a, b watcher) int { return int(a.nearness - b.nearness) })
	return all[:min(len(all), mostWatchers)]
}

func (t *Tester) watch(ctx context.Context, e blueprint.Endpoint, req request) []watcher {
	if p := t.phase(e); p != creating && p != updating && p != deleting {
		return nil
	}
	watchers := t.watchers(e, req)
	for i, w := range watchers {
		watchers[i].before = t.look(ctx, w).reply
	}
	return watchers
}

// look gives a reply with no status if the GET cannot be called, or is broken: its own turn reports that.
func (t *Tester) look(ctx context.Context, w watcher) exchange {
	req, err := t.request(w.Endpoint)
	if err != nil || t.timeouts >= mostTimeouts {
		return exchange{}
	}
	r := t.send(ctx, w.Endpoint, req)
	if r.err != nil {
		t.fault(w.Endpoint, "%s gave no answer: %v.", req, r.err)
	}
	if r.html && isAPI(w.Path) || !r.ok() && (r.status != http.StatusNotFound || w.nearness != own) {
		return exchange{}
	}
	return exchange{req, r}
}

// targetID is that of the thing with which the path ends, or "".
func (t *Tester) targetID(e blueprint.Endpoint) string {
	post, _ := t.target(e)
	id, _ := t.value(post, "") // Without one, it is "".
	return id.String()
}

func (t *Tester) checkStored(ctx context.Context, e blueprint.Endpoint, write exchange, watchers []watcher) {
	posts := e.Method == http.MethodPost
	creates := posts && (write.reply.status == http.StatusCreated || keyIn(write.reply.body, cmp.Or(e.IDField, "id")).Exists() ||
		slices.ContainsFunc(watchers, func(w watcher) bool { return w.nearness == own && w.before.ok() }))
	if posts && !creates && len(e.Tables) == 0 {
		return // It only works something out.
	}
	_, columns := t.table(e)
	sent := dataIn(write.request.body, func(key string) bool { return len(columns) == 0 || slices.Contains(columns, key) })
	why := "the architecture has no GET that shows its data"
	if sent.empty() {
		why, watchers = "it sends no data to look for", nil
	}
	var id string
	if !posts {
		id = t.targetID(e)
	}
	var missed []exchange
	for _, w := range watchers {
		read := t.look(ctx, w)
		changed, seen := read.reply.body != w.before.body, absent
		if read.reply.ok() {
			seen = sent.lookIn(read.reply.body, id)
		}
		switch {
		case read.reply.status == 0:
			why = fmt.Sprintf("%s could not be read", w.Endpoint)
		case seen == present && changed:
			t.Calls = append(t.Calls, Call{w.String(), read.reply.status, e.String()})
			return
		case seen == present && (!creates || parameter().MatchString(e.Path) && w.nearness != own):
			why = "its example changes nothing"
		case creates && (w.nearness == own || w.nearness == sharing && !changed),
			!posts && w.nearness != related && seen == differing,
			!posts && shape(w.Path) == shape(e.Path) && w.nearness == own && !changed:
			missed = append(missed, read)
		}
	}
	if len(missed) > 0 {
		t.fault(e, "%s answered %d, but its data was not stored, or is not read back: %s then answered %s",
			write.request, write.reply.status, missed[0].request, missed[0].reply)
		return
	}
	t.notReadBack(e, why)
}

func (t *Tester) notReadBack(e blueprint.Endpoint, why string) {
	t.Untried = append(t.Untried, fmt.Sprintf("%s was called, and not read back: %s.", e, why))
}

// checkDeleted wants a change in some GET that showed the thing.
func (t *Tester) checkDeleted(ctx context.Context, e blueprint.Endpoint, watchers []watcher) {
	id := t.targetID(e)
	var still []exchange
	for _, w := range watchers {
		listed := false
		walk("", gjson.Parse(w.before.body), 0, func(key string, value gjson.Result) {
			listed = listed || key == "id" && value.String() == id
		})
		if id == "" || w.nearness != own || !w.before.ok() || !listed {
			continue
		}
		read := t.look(ctx, w)
		if read.reply.body != w.before.body {
			return
		}
		still = append(still, read)
	}
	if len(still) > 0 {
		t.fault(e, "%s deleted nothing: %s still answers %s", e, still[0].request, still[0].reply)
	}
}
