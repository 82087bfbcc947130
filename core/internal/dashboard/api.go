package dashboard

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/render"
	"aiflow/core/internal/store"
)

//go:embed openapi.yaml
var openAPI []byte

func (s *site) apiRoutes() map[string]handler {
	return map[string]handler{
		"GET /metrics":                    s.metrics,
		"GET /api/openapi.json":           view(describeAPI),
		"GET /api/flows":                  view(s.listFlows),
		"GET /api/cost":                   taking(view(s.costs), "days"),
		"GET /api/runs":                   taking(view(s.listRuns), "limit", "before", "status", "flow", "q"),
		"POST /api/runs":                  s.postRun,
		"GET /api/runs/{id}":              view(ofRun(s, describe)),
		"GET /api/runs/{id}/steps":        view(ofRun(s, listSteps)),
		"GET /api/runs/{id}/steps/{step}": view(s.step),
		"GET /api/runs/{id}/cost":         view(ofRun(s, history.LoadRunCost)),
		"GET /api/runs/{id}/files":        view(ofRun(s, listFiles)),
		"GET /api/runs/{id}/files/{name}": s.file,
		"GET /api/runs/{id}/events":       s.events,
		"POST /api/runs/{id}/cancel":      act(s, func(r *http.Request, _ struct{}) error { return s.cancel(r) }),
		"POST /api/runs/{id}/resume":      act(s, func(r *http.Request, in resumption) error { return s.resume(r, in.Args) }),
		"POST /api/runs/{id}/restart":     s.postRestart,
		"POST /api/runs/{id}/answer":      act(s, s.answer),
	}
}

type resumption struct {
	Args []string `json:"args"`
}

func view[T any](load func(*http.Request) (T, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		value, err := load(r)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, value)
	}
}

// ofRun loads something of the run that the address names.
func ofRun[T any](s *site, load func(store.Reader, store.Run) (T, error)) func(*http.Request) (T, error) {
	return func(r *http.Request) (none T, _ error) {
		run, err := namedRun(s.db.Reader, r)
		if err != nil {
			return none, err
		}
		return load(s.db.Reader, run)
	}
}

// taking refuses any other parameter, or a mistyped filter or cursor would pass for none.
func taking(next handler, parameters ...string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		for name := range r.URL.Query() {
			if !slices.Contains(parameters, name) {
				return badRequest(fmt.Errorf("there is no parameter %q: %s takes %s", history.Clip(name, 100), r.URL.Path, strings.Join(parameters, ", ")))
			}
		}
		return next(w, r)
	}
}

// act answers with the run as the action has left it.
func act[T any](s *site, do func(*http.Request, T) error) handler {
	return view(func(r *http.Request) (runObject, error) {
		in, err := readJSON[T](r)
		if err == nil {
			err = do(r, in)
		}
		if err != nil {
			return runObject{}, err
		}
		return ofRun(s, describe)(r)
	})
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(encoded, '\n')) // a client may hang up
	return nil
}

// readJSON takes no body for an empty object, and refuses a field that it does not know.
func readJSON[T any](r *http.Request) (value T, err error) {
	body, err := io.ReadAll(r.Body)
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); err != nil || len(body) == 0 {
		return value, badRequest(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	} else if err == nil && decoder.InputOffset() < int64(len(body)) {
		err = errors.New("something follows the JSON object")
	}
	if err != nil {
		return value, badRequest(fmt.Errorf("the request's body: %w", err))
	}
	return value, nil
}

// number reads a query's parameter, which may be left out.
func number(r *http.Request, name string, usual, most int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		return 0, badRequest(fmt.Errorf("%s is a number from 1 to %d", name, most))
	}
	return n, nil
}

func describeAPI(*http.Request) (json.RawMessage, error) { return yaml.YAMLToJSON(openAPI) }

type flowObject struct {
	Name string `json:"name"`
	Help string `json:"help"`
	command.Form
}

func (s *site) listFlows(*http.Request) (list struct {
	Flows []flowObject `json:"flows"`
}, _ error) {
	for _, cmd := range s.runner.Catalog.Remote() {
		list.Flows = append(list.Flows, flowObject{cmd.Name, cmd.Help, cmd.Form()})
	}
	return list, nil
}

const usualDays, mostDays = 30, 366

func (s *site) costs(r *http.Request) (history.Costs, error) {
	days, err := number(r, "days", usualDays, mostDays)
	if err != nil {
		return history.Costs{}, err
	}
	return history.LoadCosts(s.db.Reader, s.config(), days, history.Groupings())
}

// A runObject is what --json prints, and what else a client needs to act on a run.
type runObject struct {
	history.Summary
	QuestionID string   `json:"question_id,omitempty"`
	Choices    []string `json:"choices,omitempty"`
	// Text is the report, or what a question shows, as the shell prints it.
	Text string `json:"text,omitempty"`
}

func describe(db store.Reader, run store.Run) (runObject, error) {
	run, question, err := withQuestion(db, run)
	o, report := runObject{Summary: history.Summarise(db, run), QuestionID: question}, history.CurrentReport(db, run)
	if run.Status == store.Done || question != "" {
		o.Text = render.Text(report, history.Footer(run), 0, false)
	}
	if question != "" {
		o.Choices = choices(run)
	}
	return o, err
}

// choices are the ways to approve what a waiting run asks, if it offers any.
func choices(run store.Run) (offered []string) {
	for _, button := range history.Report(run).Buttons {
		offered = append(offered, button.Args...)
	}
	return offered
}

// withQuestion returns the id of the question that a run waits for, if any, and the run
// with the report of that very question, whatever has happened since it was read.
func withQuestion(db store.Reader, run store.Run) (_ store.Run, question string, err error) {
	for run.Status == store.Waiting {
		q, err := db.OpenQuestion(run.ID)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return run, "", err
		}
		epoch := run.Epoch
		// An answer starts a new epoch.
		if run, err = db.Run(run.ID); err != nil || run.Epoch == epoch {
			return run, q.ID, err
		}
	}
	return run, "", nil
}

func (s *site) postRun(w http.ResponseWriter, r *http.Request) error {
	o, err := readJSON[order](r)
	if err != nil {
		return err
	}
	run, fresh, err := s.start(r, o, strings.Trim(r.Header.Get("Idempotency-Key"), `"`))
	if err != nil {
		return err
	}
	return s.writeStarted(w, run, fresh)
}

func (s *site) postRestart(w http.ResponseWriter, r *http.Request) error {
	run, err := s.restart(r)
	if err != nil {
		return err
	}
	return s.writeStarted(w, run, true)
}

func (s *site) writeStarted(w http.ResponseWriter, run store.Run, fresh bool) error {
	described, err := describe(s.db.Reader, run)
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/runs/"+run.ID)
	if !fresh {
		return writeJSON(w, http.StatusOK, described)
	}
	return writeJSON(w, http.StatusCreated, described)
}

func statuses() []store.Status {
	return []store.Status{store.Queued, store.Running, store.Waiting, store.Done, store.Failed, store.Cancelled}
}

// browse returns the page of runs that a query asks for, and the cursor of the next, if there is one.
func (s *site) browse(r *http.Request) (runs []store.Run, next string, err error) {
	const mostWords, longestSearch = 10, 200
	query := r.URL.Query()
	filter := store.Filter{Status: store.Status(query.Get("status")), Flow: query.Get("flow"), Words: strings.Fields(query.Get("q")), Before: query.Get("before")}
	limit, err := number(r, "limit", 50, 200)
	switch {
	case err != nil:
		return nil, "", err
	case filter.Status != "" && !slices.Contains(statuses(), filter.Status):
		return nil, "", badRequest(fmt.Errorf("status is one of %v", statuses()))
	case len(filter.Words) > mostWords || len(query.Get("q")) > longestSearch:
		return nil, "", badRequest(fmt.Errorf("a search may have at most %d words and %d bytes", mostWords, longestSearch))
	case filter.Before != "":
		if _, err := s.db.Run(filter.Before); errors.Is(err, store.ErrNotFound) {
			return nil, "", badRequest(fmt.Errorf("before: there is no run %q", filter.Before))
		}
	}
	if runs, err = s.db.Browse(filter, limit+1); len(runs) > limit {
		return runs[:limit], runs[limit-1].ID, err
	}
	return runs, "", err
}

type runList struct {
	Runs []history.Summary `json:"runs"`
	Next string            `json:"next,omitempty"`
}

func (s *site) listRuns(r *http.Request) (runList, error) {
	runs, next, err := s.browse(r)
	return runList{Runs: history.Summaries(s.db.Reader, runs), Next: next}, err
}
