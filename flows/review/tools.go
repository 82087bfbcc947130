package review

import (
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
	"aiflow/flows/internal/git"
	"aiflow/flows/review/internal/change"
)

const (
	linesPerRead = 200
	bytesPerRead = 12_000
	mostMatches  = 40
	mostListed   = 200
	longestMatch = 200
)

type readArgs struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
	Base bool   `json:"base,omitempty" jsonschema:"As it was before the change."`
}

type searchArgs struct {
	Text  string `json:"text"`
	Regex bool   `json:"regex,omitempty"`
	Path  string `json:"path,omitempty" jsonschema:"A folder or glob."`
}

type listArgs struct {
	Path string `json:"path,omitempty" jsonschema:"A folder or glob."`
}

// repositoryTools are none when there is only a diff.
func repositoryTools(c change.Change) []agent.Tool {
	if c.Head == (git.View{}) {
		return nil
	}
	return []agent.Tool{
		stepTool(c, "read_file", "Read a file from a line on.", "reading", "file", readLines),
		stepTool(c, "search_code", "Find lines in the repository.", "searching for", "text", searchLines),
		stepTool(c, "list_files", "List files.", "listing", "folder", listFiles),
	}
}

func stepTool[A any](c change.Change, name, description, verb, noun string, do func(context.Context, change.Change, A) (string, error)) agent.Tool {
	tool := agent.NewTool(name, description, func(ctx context.Context, in A) (string, error) {
		return flow.Step(ctx, strings.ReplaceAll(name, "_", " "), in, func(ctx context.Context) (string, error) { return do(ctx, c, in) })
	})
	tool.Verb, tool.Noun = verb, noun
	return tool
}

func readSide(ctx context.Context, c change.Change, in readArgs) (source, error) {
	if !in.Base {
		return keptSource(ctx, c, in.Path)
	}
	c, err := c.Here(ctx)
	if err != nil || c.Base == (git.View{}) {
		return source{}, cmp.Or(err, errors.New("the files from before the change are not available"))
	}
	return openSource(ctx, c.Base, cmp.Or(resolve(c, in.Path).OldPath, in.Path))
}

func readLines(ctx context.Context, c change.Change, in readArgs) (string, error) {
	s, err := readSide(ctx, c, in)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s is not among the files that can be read; ignored files, links and submodules are not, even if they exist", in.Path)
	} else if err != nil {
		return "", err
	}
	lines := s.span(in.Line, max(in.Line, 1)+linesPerRead-1)
	parts, fits := split(lines, bytesPerRead)
	switch {
	case len(lines) == 0:
		return "", fmt.Errorf("%s has %d lines", in.Path, len(s.lines))
	case !fits:
		return "", fmt.Errorf("%s has lines too long to show", in.Path)
	}
	text := listing(parts[0])
	if last := parts[0][len(parts[0])-1].New; last < len(s.lines) {
		text += fmt.Sprintf("(the file goes on to line %d)", len(s.lines))
	}
	return text, nil
}

const unseen = "Dependencies, submodules and ignored files were not looked at."

func pathsUnder(ctx context.Context, head git.View, pattern string) ([]string, error) {
	paths, err := head.List(ctx)
	if pattern = strings.TrimSpace(pattern); strings.Trim(pattern, "./") != "" {
		paths = slices.DeleteFunc(paths, func(name string) bool { return !change.Matches(name, pattern) })
	}
	if len(paths) == 0 && err == nil {
		err = fmt.Errorf("no file of the repository fits %q. %s", pattern, unseen)
	}
	return paths, err
}

// listFiles gives folders in place of their files where there are too many.
func listFiles(ctx context.Context, c change.Change, in listArgs) (string, error) {
	c, err := c.Here(ctx)
	if err != nil {
		return "", err
	}
	paths, err := pathsUnder(ctx, c.Head, in.Path)
	total := len(paths)
	for depth := 8; len(paths) > mostListed && depth > strings.Count(strings.Trim(in.Path, "./")+"/", "/"); depth-- {
		for i, name := range paths {
			if parts := strings.SplitAfterN(name, "/", depth+1); len(parts) > depth {
				paths[i] = strings.Join(parts[:depth], "")
			}
		}
		paths = slices.Compact(paths)
	}
	text := strings.Join(paths[:min(len(paths), mostListed)], "\n")
	if total > mostListed {
		text += fmt.Sprintf("\n(there are %d files in all: give a narrower path for the rest)", total)
	}
	return text, err
}

func searchLines(ctx context.Context, c change.Change, in searchArgs) (string, error) {
	if strings.TrimSpace(in.Text) == "" {
		return "", errors.New("the text is empty")
	}
	expression := in.Text
	if !in.Regex {
		expression = regexp.QuoteMeta(in.Text)
	}
	wanted, err := regexp.Compile("(?m)" + expression)
	if err == nil {
		c, err = c.Here(ctx)
	}
	if err != nil {
		return "", err
	}
	paths, err := pathsUnder(ctx, c.Head, in.Path)
	if err != nil {
		return "", err
	}
	var matches []string
	searched := 0
	err = c.Head.Walk(ctx, func(path string, data []byte) error {
		if _, chosen := slices.BinarySearch(paths, path); !chosen {
			return nil
		}
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		if searched++; !wanted.MatchString(text) {
			return nil
		}
		// Only masked text can match, or a secret could be guessed letter by letter.
		for i, line := range strings.Split(guard.MaskFile(path, text), "\n") {
			if !wanted.MatchString(line) {
				continue
			}
			if len(matches) == mostMatches {
				return fs.SkipAll
			}
			matches = append(matches, matchLine(path, i+1, line))
		}
		return nil
	})
	if errors.Is(err, fs.SkipAll) {
		return strings.Join(matches, "\n") + "\n(there are more)", nil
	}
	scope := fmt.Sprintf("(%d files were searched, line by line. ", searched)
	if left := len(paths) - searched; left > 0 {
		scope += fmt.Sprintf("%d more were not, being binary or over 1 MiB. ", left)
	}
	return cmp.Or(strings.Join(matches, "\n"), "No match.") + "\n" + scope + unseen + ")", err
}
