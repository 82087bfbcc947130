package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// A result goes with every later call of its conversation, so each is kept small.
const (
	pageChars, outputChars    = 10_000, 4000
	mostListed, mostMatches   = 100, 30
	longestMatch, mostChanges = 160, 20
	// fewestLost is how many lines a command must take from a file before that is questioned.
	fewestLost  = 20
	moreMatches = "[there are more: narrow the pattern or the path]"
)

// tool does each call's work at once, so that calls see the tree in the order in
// which the model wrote them.
func tool[A any](name, verb, noun, description string, do func(context.Context, A) (string, error)) agent.Tool {
	t := agent.NewOrderedTool(name, description, func(ctx context.Context, args A) (agent.Work, error) {
		result, err := do(ctx, args)
		return func(context.Context) (string, error) { return result, nil }, err
	})
	t.Verb, t.Noun = verb, noun
	return t
}

// Readers are the tools that leave the tree as it is.
func (s *Space) Readers() []agent.Tool { return s.GuidedReaders(NewBriefing(nil)) }

// GuidedReaders are Readers for one conversation, whose briefing is b.
func (s *Space) GuidedReaders(b *Briefing) []agent.Tool {
	tools := []agent.Tool{
		tool("list", "listing", "folder", "List the files under a folder.", guided(b, func(in listArgs) string { return in.Path }, s.list)),
		tool("search", "searching for", "pattern", "Find the lines that match a pattern.", s.guidedSearch(b)),
		tool("read", "reading", "file", "Read some lines of a file. Without from and to, a long file gives its outline. The numbers are not part of it.",
			guided(b, func(in readArgs) string { return in.Path }, s.read)),
	}
	if s.History == nil {
		return tools
	}
	return append(tools,
		tool("log", "reading", "log", "List the latest commits that touch a path.", s.log),
		tool("blame", "blaming", "file", "Show the commit that last changed each line.", s.blame),
	)
}

// Tools are all that a worker has.
func (s *Space) Tools(b *Briefing) []agent.Tool {
	return append(s.GuidedReaders(b),
		tool("write", "writing", "file", "Create a file, or replace all of one.", guided(b, func(in writeArgs) string { return in.Path }, s.write)),
		tool("replace", "making", "edit", "Replace one passage of a file. Prefer this for a file that exists.",
			guided(b, func(in replaceArgs) string { return in.Path }, s.replace)),
		tool("run", "running", "command", "Run a shell command in the project's folder, in a sandbox with no network and no git history. "+
			"Files that it changes, moves or removes stay so: write reports and scratch files to /tmp.", s.guidedRun(b)),
		tool("install", "running", "install", "After a manifest or a Go import has changed, fetch the dependencies and update the lock files.", s.install),
	)
}

type listArgs struct {
	Path string `json:"path,omitempty"`
}

func (s *Space) list(ctx context.Context, in listArgs) (string, error) {
	return s.Listing(ctx, in.Path, mostListed)
}

type searchArgs struct {
	Pattern string `json:"pattern" jsonschema:"A regular expression, or plain text."`
	Path    string `json:"path,omitempty" jsonschema:"Search only this file or folder."`
}

func (s *Space) search(ctx context.Context, in searchArgs) (string, error) {
	return Look(ctx, s, "search", in, func(ctx context.Context) (string, error) {
		folder, err := Path(in.Path)
		if err != nil {
			return "", err
		}
		pattern, notRegular := regexp.Compile(in.Pattern)
		matching := func(line string) bool {
			return strings.Contains(line, in.Pattern) || notRegular == nil && pattern.MatchString(line)
		}
		var matches []string
		visit := func(name string, data []byte) error {
			if !slices.ContainsFunc(edit.Lines(edit.Text(data)), matching) {
				return nil
			}
			masked, _ := flow.MaskReversibly(ctx, name, string(data))
			for i, line := range edit.Lines(edit.Text([]byte(masked))) {
				if !matching(line) {
					continue
				}
				if len(matches) == mostMatches {
					matches = append(matches, moreMatches)
					return fs.SkipAll
				}
				matches = append(matches, fmt.Sprintf("%s:%d: %s", name, i+1, snip.Middle(line, longestMatch)))
			}
			return nil
		}
		paths, err := s.Repo.Snapshots.List(ctx, s.Tree)
		if err == nil {
			err = s.View().WalkOnly(ctx, slices.DeleteFunc(paths, func(p string) bool { return !within(folder, p) }), visit)
		}
		if errors.Is(err, fs.SkipAll) {
			err = nil
		}
		return cmp.Or(strings.Join(matches, "\n"), "[no line matches]"), err
	})
}

type readArgs struct {
	Path string `json:"path"`
	From int    `json:"from,omitempty" jsonschema:"The first line."`
	To   int    `json:"to,omitempty" jsonschema:"The last line."`
}

func (s *Space) read(ctx context.Context, in readArgs) (string, error) {
	return Look(ctx, s, "read", in, func(ctx context.Context) (string, error) {
		name, err := Path(in.Path)
		if err != nil {
			return "", err
		}
		data, _, err := s.shown(ctx, name)
		if data == nil || err != nil {
			return "", cmp.Or(err, absent(name))
		}
		text := edit.Text(data)
		if in.From == 0 && in.To == 0 && len(text) > pageChars {
			if outline := edit.Outline(name, text, outputChars); outline != "" {
				return outline, nil
			}
		}
		page, err := edit.Page(edit.Lines(text), in.From, in.To, pageChars)
		if guard.HasMark(page) {
			page += "\n[secrets are hidden; where an edit keeps a mark, the file keeps its value]"
		}
		return page, err
	})
}

type writeArgs struct {
	Path    string `json:"path"`
	Content string `json:"content" jsonschema:"The whole file."`
}

func (s *Space) write(ctx context.Context, in writeArgs) (string, error) {
	return Edit(ctx, s, "write", in.Path, in, func(old []byte) ([]byte, error) {
		data, err := edit.Whole(in.Path, old, in.Content)
		if err != nil {
			return nil, err
		}
		return data, edit.KeepsUnseen(old, data, agent.Seen(ctx))
	})
}

type replaceArgs struct {
	Path string `json:"path"`
	Old  string `json:"old" jsonschema:"Text that the file has exactly once."`
	New  string `json:"new"`
}

func (s *Space) replace(ctx context.Context, in replaceArgs) (string, error) {
	return Edit(ctx, s, "replace", in.Path, in, func(old []byte) ([]byte, error) {
		if old == nil {
			return nil, absent(in.Path)
		}
		return edit.Replace(in.Path, old, in.Old, in.New)
	})
}

type runArgs struct {
	Command string `json:"command"`
}

func (s *Space) run(ctx context.Context, in runArgs) (string, error) {
	return Change(ctx, s, "run", in, func(ctx context.Context) (git.Tree, string, error) {
		if guard.HasMark(in.Command) {
			return "", "", errors.New("the command holds the mark of a secret, which only write and replace turn back into its value")
		}
		ran, err := s.Repo.Run(ctx, s.Tree, testrun.Script{Text: in.Command, Keep: true})
		if err == nil && ran.Tree != "" {
			err = s.keepsUnseen(ctx, ran.Tree)
		}
		return s.account(ctx, ran, err)
	})
}

// keepsUnseen refuses a command that has cut from a file much that the worker has not seen, as
// `cat > file` does. A formatter rewrites unseen lines too, but keeps most of their number.
func (s *Space) keepsUnseen(ctx context.Context, next git.Tree) error {
	changes, err := s.Repo.Snapshots.Changes(ctx, s.Tree, next)
	if err != nil {
		return err
	}
	for _, c := range changes {
		if c.Removed-c.Added < fewestLost {
			continue
		}
		after := Space{Repo: s.Repo, Tree: next}
		old, _, oldErr := s.shown(ctx, c.Path)
		data, _, err := after.shown(ctx, c.Path)
		if err = cmp.Or(oldErr, err); err != nil {
			return err
		}
		if data == nil || 2*bytes.Count(data, []byte("\n")) > bytes.Count(old, []byte("\n")) {
			continue // a file that is removed or moved was named for that, and the report lists it
		}
		if err := edit.KeepsUnseen(old, data, agent.Seen(ctx)); err != nil {
			return fmt.Errorf("the command was undone, since in %s %w", c.Path, err)
		}
	}
	return nil
}

func (s *Space) install(ctx context.Context, _ struct{}) (string, error) { return s.Resolve(ctx) }

// Resolve brings the lock files in line with the manifests, and says how that went.
func (s *Space) Resolve(ctx context.Context) (string, error) {
	return Change(ctx, s, "install", "", func(ctx context.Context) (git.Tree, string, error) {
		ran, err := s.Repo.Resolve(ctx, s.Tree)
		return s.account(ctx, ran, err)
	})
}

// account tells a model what a command printed and changed.
func (s *Space) account(ctx context.Context, ran testrun.Ran, err error) (git.Tree, string, error) {
	if err != nil {
		return "", "", err
	}
	tree := cmp.Or(ran.Tree, s.Tree)
	told := []string{strings.TrimRight(snip.Ends(flow.Mask(ctx, ran.Output), outputChars), "\n"), fmt.Sprintf("[exit code %d]", ran.ExitCode)}
	changes, err := s.Repo.Snapshots.Changes(ctx, s.Tree, tree)
	changed := prose.Lines(changes, func(c git.Change) string { return fmt.Sprintf("[%s %s]", c.Status, c.Path) })
	told = append(told, snip.First(changed, mostChanges, "[and %d more files changed]")...)
	return tree, strings.TrimSpace(strings.Join(told, "\n")), err
}
