package change

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
)

const (
	mostDescription, mostMessages, mostIssue = 2000, 1500, 1500
	mostCommits, mostIssues                  = 20, 2
)

var (
	closesIssue = lazy.Regexp(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|implements?|refs?|see):? +(?:#|\S+/issues/)(\d{1,9})\b`)
	// boilerplate is a template's comments, and a commit's trailers that name people.
	boilerplate = lazy.Regexp(`(?s:<!--.*?-->)|(?mi:^[\w-]+-by: .*$)`)
)

// readIntent gathers what the author says the change is for. A part that cannot be read is named in the notes.
func (r Request) readIntent(ctx context.Context, c *Change) {
	var parts []string
	add := func(label, text string, most int) {
		if text = strings.TrimSpace(boilerplate().ReplaceAllString(guard.Clean(text), "")); text != "" {
			parts = append(parts, label+":\n"+snip.Start(guard.Mask(text), most))
		}
	}
	if c.PR != nil {
		add("The pull request", c.PR.Title+"\n\n"+c.PR.Body, mostDescription)
	}
	var messages []string
	if c.Head != (git.View{}) && c.From != "" {
		var err error
		if messages, err = c.Head.Messages(ctx, c.From, mostCommits); err != nil {
			c.Notes = append(c.Notes, "The commit messages could not be read: "+err.Error())
		}
	}
	for i, message := range messages {
		messages[i] = snip.Start(guard.Mask(message), mostMessages/len(messages))
	}
	add("Commit messages", strings.Join(messages, "\n"), 2*mostMessages)
	if c.PR != nil {
		for _, number := range linkedIssues(*c.PR, messages) {
			issue, err := r.Forges.For(c.PR.CloneURL).Issue(ctx, c.PR.Repository, number)
			if err != nil {
				c.Notes = append(c.Notes, fmt.Sprintf("The linked issue %d could not be read: %v", number, err))
			}
			add(fmt.Sprint("Issue ", number), issue.Title+"\n\n"+issue.Body, mostIssue)
		}
		c.PR.Body = ""
	}
	c.Intent = strings.Join(parts, "\n\n")
}

// linkedIssues are those of the same repository that the pull request says it answers.
func linkedIssues(pr forge.PullRequest, messages []string) (numbers []int) {
	text := boilerplate().ReplaceAllString(strings.Join(append([]string{pr.Title, pr.Body}, messages...), "\n"), "")
	for _, m := range closesIssue().FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(m[1]) // the pattern allows only digits
		elsewhere := strings.Contains(m[0], "/") && !strings.Contains(strings.ToLower(m[0]), strings.ToLower("/"+pr.Owner+"/"+pr.Repo+"/"))
		if !elsewhere && len(numbers) < mostIssues && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
