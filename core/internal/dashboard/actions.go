package dashboard

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

const longestKey = 255

// An order asks for a run.
type order struct {
	Flow   string     `json:"flow"`
	Args   []string   `json:"args"`
	File   *flow.File `json:"file"`
	NoSend bool       `json:"no_send"`
}

func (o order) fingerprint() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q", o.Flow, o.Args)
	if o.File != nil {
		fmt.Fprintf(sum, " %q %s", o.File.Name, o.File.Data)
	}
	if o.NoSend {
		fmt.Fprint(sum, " no_send")
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (s *site) command(name string) (*command.Command, error) {
	catalog := s.runner.Catalog
	if cmd := catalog.Named(name); cmd != nil && cmd.ShellOnly() {
		return nil, badRequest(cmd.NotRemote())
	} else if cmd != nil {
		return cmd, nil
	} else if name == "" {
		return nil, badRequest(errors.New("the flow is missing: name one of " + strings.Join(catalog.Names(), ", ")))
	}
	return nil, badRequest(catalog.Unknown(history.Clip(name, 100)))
}

// start queues a run, unless one was queued under that key before.
func (s *site) start(r *http.Request, o order, key string) (run store.Run, fresh bool, err error) {
	cmd, err := s.command(o.Flow)
	if err = cmp.Or(err, s.runner.Refresh()); err != nil {
		return run, false, err
	}
	from := command.Caller{Remote: true}
	if o.File != nil {
		if len(o.File.Data) > command.MaxFileBytes {
			return run, false, &http.MaxBytesError{Limit: largeBody}
		}
		from.Attached = flow.File{Name: cmp.Or(o.File.Name, "attachment"), Data: o.File.Data}
	}
	in, err := cmd.ParseFrom(s.config(), o.Args, from)
	if err != nil {
		return run, false, badRequest(err)
	} else if o.NoSend && in.Options.To != "" {
		return run, false, badRequest(errors.New("give --to or no_send, not both"))
	}
	return s.queue(r, in, key, o)
}

func (s *site) queue(r *http.Request, in *command.Invocation, key string, o order) (run store.Run, fresh bool, err error) {
	if len(key) > longestKey {
		return run, false, badRequest(fmt.Errorf("an idempotency key may have at most %d bytes", longestKey))
	}
	id, fingerprint := store.NewID(), o.fingerprint()
	err = s.write(func(tx *store.Tx) (err error) {
		first := store.Request{Fingerprint: fingerprint, RunID: id}
		if key != "" {
			if first, err = tx.Idempotent(key, fingerprint, id); err != nil {
				return err
			}
		}
		if first.Fingerprint != fingerprint {
			return problemf(http.StatusUnprocessableEntity, "that idempotency key has started run %s, for another request", first.RunID)
		} else if first.RunID != id {
			run, err = tx.Run(first.RunID)
			return err
		}
		run, err = s.runner.Services().Submit(tx, runner.Request{Invocation: in, Origin: store.FromHTTP, Actor: actor(r), ID: id, NoSend: o.NoSend})
		return err
	})
	return run, run.ID == id, err
}

func (s *site) write(do func(*store.Tx) error) error {
	err := s.db.Write(do)
	if err == nil {
		s.wake()
	}
	return err
}

// namedRun returns the run that the address names, by its whole id.
func namedRun(db store.Reader, r *http.Request) (store.Run, error) {
	run, err := db.Run(r.PathValue("id"))
	if err != nil {
		return run, fmt.Errorf("run %q: %w", r.PathValue("id"), err)
	}
	return run, nil
}

// change hands do the run as it is within the transaction.
func (s *site) change(r *http.Request, do func(*store.Tx, store.Run) error) error {
	return s.write(func(tx *store.Tx) error {
		run, err := namedRun(tx.Reader, r)
		if err != nil {
			return err
		}
		return do(tx, run)
	})
}

func (s *site) cancel(r *http.Request) error {
	return s.change(r, func(tx *store.Tx, run store.Run) error {
		_, err := s.runner.Cancel(tx, run, actor(r))
		return err
	})
}

// resume takes the flags that every flow takes, such as a higher cap.
func (s *site) resume(r *http.Request, args []string) error {
	return s.change(r, func(tx *store.Tx, run store.Run) error {
		options := history.Options(run)
		changed, err := command.OverrideFrom(args, &options)
		if err != nil {
			return badRequest(err)
		}
		encoded, err := json.Marshal(options)
		if err != nil {
			return err
		}
		run.Options = string(encoded)
		return s.runner.Requeue(tx, run, actor(r), "", changed)
	})
}

func (s *site) restart(r *http.Request) (started store.Run, err error) {
	err = s.change(r, func(tx *store.Tx, run store.Run) (err error) {
		started, err = runner.Restart(tx, run, store.FromHTTP, actor(r), "")
		return err
	})
	return started, err
}

// An answer names its question, so that it holds only for what was shown.
type answer struct {
	QuestionID string         `json:"question_id"`
	Decision   store.Decision `json:"decision"`
	Choice     string         `json:"choice"`
	Notes      string         `json:"notes"`
}

// fits refuses an approval that the flow would take for a revision, as it does any
// words that are not one of its choices.
func (a answer) fits(choices []string) error {
	switch {
	case a.Decision != store.Approve:
	case a.Choice != "" && !slices.Contains(choices, a.Choice):
		return fmt.Errorf("the question has no choice %q: its choices are %s", history.Clip(a.Choice, 100), cmp.Or(strings.Join(choices, ", "), "none"))
	case a.Notes != "" && len(choices) > 0:
		return errors.New("an approval of a question with choices takes no notes: name a choice, or revise")
	}
	return nil
}

func (s *site) answer(r *http.Request, a answer) error {
	a.Notes = s.config().Mask(strings.TrimSpace(a.Notes))
	switch {
	case !slices.Contains([]store.Decision{store.Approve, store.Revise, store.Reject}, a.Decision):
		return badRequest(errors.New("the decision is approve, revise or reject"))
	case a.QuestionID == "":
		return badRequest(errors.New("question_id is missing: an answer names the question that was shown"))
	case a.Decision == store.Revise && a.Notes == "":
		return badRequest(errors.New("a revision needs notes that say what to change"))
	case a.Decision != store.Approve && a.Choice != "":
		return badRequest(errors.New("a choice can only be sent with the decision approve"))
	}
	return s.change(r, func(tx *store.Tx, run store.Run) error {
		q, err := tx.Question(a.QuestionID)
		if errors.Is(err, store.ErrNotFound) || err == nil && q.RunID != run.ID {
			return runner.Refusal("that question is no longer open, so nothing was answered")
		} else if err != nil {
			return err
		}
		if err := a.fits(choices(run)); err != nil && q.Decision == "" {
			return badRequest(err)
		}
		return runner.Answer(tx, q, a.Decision, cmp.Or(a.Choice, a.Notes), actor(r), "")
	})
}
