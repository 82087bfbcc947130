package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"aiflow/core/app"
)

// A command's recording is DIR/GATE/CASE/HASH-ROUND-COMMAND.json. A run that did not
// finish has none, and leaves its outcome in a file that ends in unfinished.
const finished, unfinished = ".json", ".unfinished.json"

func (t *Trial) file(dir, suffix string) string {
	return filepath.Join(dir, fmt.Sprintf("%s-%d%s", t.recording, t.commands, suffix))
}

// forgetRecordings removes a case's older ones. They were paid for, so they stay until there is a new one.
func (t *Trial) forgetRecordings() error {
	if !t.replacesOlder {
		return nil
	}
	t.replacesOlder = false
	dir := filepath.Dir(t.file(t.runner.record, finished))
	old, err := fs.Glob(os.DirFS(dir), "*-*-*"+finished)
	for _, name := range old {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return errors.Join(err, os.MkdirAll(dir, 0o755))
}

func (t *Trial) record(ctx context.Context, env []string, out Outcome) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var data, stderr bytes.Buffer
	file := t.file(t.runner.record, finished)
	if out.Done() != nil {
		file = t.file(t.runner.record, unfinished)
		if err := json.NewEncoder(&data).Encode(out); err != nil {
			return Setup(err)
		}
	} else if app.Run(ctx, app.Options{Flows: t.runner.flows, Args: []string{"runs", "export", out.RunID}, Env: env, Stdout: &data, Stderr: &stderr}) != 0 {
		return Setup(fmt.Errorf("record the run: %s", &stderr))
	}
	if err := errors.Join(t.forgetRecordings(), os.WriteFile(file, data.Bytes(), 0o644)); err != nil {
		return Setup(err)
	}
	return nil
}

// replay takes a recording that no longer fits the flow for an error, and never for the model's failure.
func (t *Trial) replay(ctx context.Context, env []string) (out Outcome, err error) {
	if data, err := os.ReadFile(t.file(t.runner.replay, unfinished)); err == nil {
		err = json.Unmarshal(data, &out)
		return out, err
	}
	file := t.file(t.runner.replay, finished)
	if _, err := os.Stat(file); err != nil {
		return out, errors.New("there is no recording of this case as it now is: record it again")
	}
	if out, err = t.invoke(ctx, env, []string{"runs", "replay", "--from", file}); err == nil && out.Done() != nil {
		err = fmt.Errorf("the recording is out of date, so record it again: %w", out.Done())
	}
	return out, err
}

// recorded returns the cases that have a folder of recordings.
func recorded(cases []namedCase, dir string) ([]namedCase, error) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c namedCase) bool {
		_, err := os.Stat(filepath.Join(dir, c.name))
		return err != nil
	})
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s has no recording: make them with --record", dir)
	}
	return cases, nil
}
