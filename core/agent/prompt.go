package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aiflow/core/internal/scope"
)

// prompt joins the agent's files and its instructions. last is the part that follows the task, if any.
func (p profile) prompt(ctx context.Context) (system, last string, err error) {
	system, err = readPrompt(ctx, p.name)
	if err != nil && (p.instructions == "" || !errors.Is(err, fs.ErrNotExist)) {
		return "", "", err
	}
	if p.promptLast {
		system, last = "", system
	}
	if p.shared != "" {
		shared, err := readPrompt(ctx, p.shared)
		if err != nil {
			return "", "", err
		}
		system += "\n\n" + shared
	}
	return strings.TrimSpace(system + "\n\n" + p.instructions), last, nil
}

// complete returns the system prompt to send, and the one to journal. The first has the date,
// which must not keep a run from resuming tomorrow. The second has the schema, which the
// provider sends in whichever one place suits the server.
func (p profile) complete(prompt string, now time.Time) (sent, journalled string) {
	sent, journalled = prompt+"\n\nToday is "+now.Format("Monday, 2 January 2006")+".", prompt
	switch {
	case p.schema != nil && len(p.tools) > 0:
		sent += fmt.Sprintf("\n\nWhen you are done, call %s. If you can use no tools, reply with only the JSON that it takes.", answerTool)
		journalled += fmt.Sprintf("\n\nWhen you are done, call %s. Your answer is JSON that fits this schema:\n%s", answerTool, p.schema)
	case p.schema != nil:
		journalled += fmt.Sprintf("\n\nReply with nothing but JSON that fits this schema:\n%s", p.schema)
	}
	return sent, journalled
}

// readPrompt prefers a prompt that is being evaluated, then the owner's, and in each folder the flow's own.
func readPrompt(ctx context.Context, name string) (string, error) {
	run, family, file := scope.From(ctx), scope.Flow(ctx), name+".md"
	var folders []string
	if dir := run.Config.Dir(); dir != "" {
		folders = append(folders, filepath.Join(dir, "prompts"))
	}
	today, err := firstPrompt(family, file, folders)
	if run.Replay == nil || run.Replay.Prompts == "" {
		return today, err
	}
	text, err := firstPrompt(family, file, append([]string{run.Replay.Prompts}, folders...))
	run.Count(func(t *scope.Tally) { t.Reworded = t.Reworded || text != today })
	return text, err
}

func firstPrompt(family scope.Family, file string, folders []string) (string, error) {
	text, err := []byte(nil), fs.ErrNotExist
	for _, folder := range folders {
		for _, own := range []string{filepath.Join(folder, family.Name, file), filepath.Join(folder, file)} {
			if errors.Is(err, fs.ErrNotExist) {
				text, err = os.ReadFile(own)
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) && family.Prompts != nil {
		text, err = fs.ReadFile(family.Prompts, "prompts/"+file)
	}
	if err != nil {
		return "", fmt.Errorf("read prompts/%s: %w", file, err)
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(string(text), "\uFEFF"), "\r\n", "\n")), nil
}
