package crew

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
)

// Brief joins pairs of heading and text, and leaves out those with no text.
func Brief(pairs ...string) string {
	var parts []string
	for i := 0; i < len(pairs); i += 2 {
		if text := strings.Trim(pairs[i+1], "\n"); text != "" {
			parts = append(parts, "# "+pairs[i]+"\n"+text)
		}
	}
	return strings.Join(parts, "\n\n")
}

// MapChars is the size of a map, for a context of chars.
func MapChars(chars int) int { return max(chars/15, 400) }

// context returns what a text is about: as a map for agents that can read, and else as code.
func (c *Crew) context(ctx context.Context, about string, chars int) (string, error) {
	if c.LocalModel != "" {
		return c.Retrieve(ctx, about, chars)
	}
	return c.Map(ctx, about, MapChars(chars))
}

func (c *Crew) contextHeading() string {
	if c.LocalModel != "" {
		return "Code"
	}
	return "Files and symbols that match the task's words, with their lines"
}

// checksChars bounds the word of the checks in a prompt.
func (c *Crew) checksChars() int { return min(c.Chars/3, 6000) }

// briefing starts that of a conversation, and returns the guides that hold for the change so far and these paths.
func (e *effort) briefing(paths ...string) (*workspace.Briefing, string) {
	b := workspace.NewBriefing(e.guides)
	guides := b.For(append(e.diff.Paths(), paths...)...)
	if e.LocalModel != "" {
		guides = snip.Middle(guides, e.Chars/6)
	}
	return b, guides
}

// change shows the diff in about chars. Each file has an equal share, so that a
// lock file cannot crowd out the code.
func (e *effort) change(chars int) string {
	if len(e.diff.Files) == 0 {
		return "Nothing has been changed."
	}
	const header = "diff --git "
	files := slices.DeleteFunc(regexp.MustCompile(`(?m)^`+header).Split(string(e.diff.Patch), -1)[1:], func(file string) bool {
		return slices.ContainsFunc(e.Generated, func(name string) bool { return strings.HasPrefix(file, "a/"+name+" b/") })
	})
	if patch := strings.Join(append([]string{""}, files...), header); len(patch) <= chars {
		return patch
	}
	for i, file := range files {
		files[i] = snip.Middle(file, max(chars/len(files), 200))
	}
	return snip.Middle(strings.Join(files, "\n"), chars+chars/10)
}

func describe(v gate.Verdict) string {
	counts := fmt.Sprintf("%d tests passed and %d failed.", v.Counts.Passed, v.Counts.Failed)
	if v.Passed {
		return "The gate passes. " + counts
	}
	text := "The gate refuses. " + counts + "\n- " + strings.Join(v.Reasons, "\n- ")
	if v.Needs != (gate.Waivers{}) {
		text += "\nThe owner can waive this. If the task cannot be done otherwise, finish, and say why."
	}
	if v.Broken && v.Output != "" {
		text += "\n\nOutput of the tests:\n" + v.Output
	}
	return text
}

func describeFindings(f gate.Findings) string {
	text := fmt.Sprintf("The change affects %s, %d of them new. Of all these, %d passed and %d failed. The whole suite runs before the work is accepted.",
		english.Plural(f.Counts.Passed+f.Counts.Failed+f.Counts.Skipped, "test", ""), f.Counts.New, f.Counts.Passed, f.Counts.Failed)
	if !f.Broken && f.Counts.Failed > 0 {
		text += "\nWhat fails did so before the change too, and does not count against it."
	}
	if len(f.EditedTests) > 0 {
		text += "\nExisting tests were edited, which needs the owner's word: " + strings.Join(f.EditedTests, ", ") + "."
	}
	if len(f.Faults) > 0 {
		text += "\n- " + strings.Join(f.Faults, "\n- ")
	}
	if f.Broken {
		text += "\n\nOutput of the tests:\n" + f.Output
	}
	return text
}
