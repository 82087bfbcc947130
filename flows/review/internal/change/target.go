package change

import (
	"context"
	"regexp"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

// A target is what a Request's Target turned out to be.
type target struct {
	pr     *forge.PullRequest
	pasted bool
	alias  *repos.Alias
	ref    string
}

// target takes one line as code only when it is nothing else, since a mistyped
// request that was reviewed as code would be approved.
func (r Request) target(ctx context.Context) (target, error) {
	text := strings.TrimSpace(r.Target)
	if text == "" {
		return target{}, nil
	}
	if strings.Contains(text, "\n") || strings.HasPrefix(text, "```") {
		return target{pasted: true}, nil
	}
	if pr, err := r.Forges.FindPull(text); err != nil {
		return target{}, inputError{err}
	} else if pr != nil {
		return target{pr: pr}, nil
	}
	first := strings.Fields(text)[0]
	rest := strings.TrimSpace(text[len(first):])
	if u, ok := git.ParseAddress(strings.Trim(text, "<>")); ok && rest == "" {
		return target{}, mistake("that address on %s is not a pull request: to review a repository, name it first with `repos add NAME URL`", u.Host)
	}
	alias, err := repos.Find(ctx, first)
	switch {
	case err != nil:
		return target{}, err
	case alias != nil && isOneRef(rest):
		return target{alias: alias, ref: rest}, nil
	case r.Dir != "" && isOneRef(text):
		return target{ref: text}, nil
	case looksLikeCode(text):
		return target{pasted: true}, nil
	case alias != nil:
		return target{}, mistake("%s takes one ref or range and nothing more, as in `%[1]s main` or `%[1]s A..B`", alias.Name)
	case r.Dir == "":
		return target{}, mistake("no repository is named %.40q: `repos` lists the names. Give a name with a ref, a pull request's address, a diff, or code between ``` marks", guard.Mask(first))
	}
	return target{}, mistake("cannot review %.60q: give one ref, A..B, a repository's name with a ref, a pull request's address, --staged, --file or --diff", guard.Mask(text))
}

// isOneRef allows spaces only where git does, as in main@{2 days ago}.
func isOneRef(text string) bool {
	return len(strings.Fields(regexp.MustCompile(`[@^]\{[^}]*\}`).ReplaceAllString(text, "@"))) <= 1
}

// looksLikeCode asks for what prose, refs and addresses lack: an operator, a
// statement's end, a shell variable, or a line that is a call.
func looksLikeCode(line string) bool {
	line = regexp.MustCompile(`\w+://[^\s"']+|[@^]\{[^}]*\}`).ReplaceAllString(line, "x")
	return regexp.MustCompile(`^[^=]*[\w\])] *[-+*/|&:!<>]?=|[;{}]$| (\||\|\||&&) |\$[\w{(]|</\w+>|^((return|await|def|new|throw|raise|defer|go|if|while|assert) +)?[\w.]+\(.*\):?$`).MatchString(line)
}
