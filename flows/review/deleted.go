package review

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

// stillMentioned returns, for each deleted file that defined something, the lines
// of code that still name it or what it defined. The file has nothing left to
// review, but they may now be broken.
func stillMentioned(ctx context.Context, c change.Change) (map[string][]string, error) {
	const shortestName, mostLines = 4, 20
	definers := map[string][]string{}
	for _, file := range c.Files {
		if file.Status != "deleted" || !lang.IsSource(file.Path) {
			continue
		}
		data, _ := c.Base.Read(ctx, file.Path) // what cannot be read defines nothing
		stem, _, _ := strings.Cut(path.Base(file.Path), ".")
		names := map[string]bool{stem: true}
		for _, symbol := range lang.Read(file.Path, string(data)).Symbols {
			names[symbol.Name] = true // a method's, with its dot, matches no word
		}
		for name := range names {
			if len(name) >= shortestName && len(data) > 0 {
				definers[name] = append(definers[name], file.Path)
			}
		}
	}
	if len(definers) == 0 {
		return nil, nil
	}

	mentions, word := map[string][]string{}, regexp.MustCompile(`\w+`)
	err := c.Head.Walk(ctx, func(file string, data []byte) error {
		if !lang.IsSource(file) {
			return nil
		}
		var masked []string
		for i, line := range strings.Split(string(data), "\n") {
			told := map[string]bool{}
			for _, name := range word.FindAllString(line, -1) {
				for _, deleted := range definers[name] {
					if told[deleted] || len(mentions[deleted]) == mostLines {
						continue
					}
					if masked == nil {
						masked = strings.Split(guard.MaskFile(file, string(data)), "\n")
					}
					told[deleted], mentions[deleted] = true, append(mentions[deleted], matchLine(file, i+1, masked[i]))
				}
			}
		}
		return nil
	})
	return mentions, err
}

func matchLine(path string, number int, line string) string {
	line = strings.TrimSpace(line)
	return fmt.Sprintf("%s:%d: %s", oneLine(path), number, snip.Head(line, longestMatch))
}
