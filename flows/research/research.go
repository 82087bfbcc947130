package research

import (
	"context"
	"embed"
	"fmt"
	"unicode/utf8"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

//go:embed prompts/*.md
var prompts embed.FS

// Flow returns research, with the commands that summarise a document and follow up on any run's result.
func Flow() flow.Flow {
	return flow.Flow{
		Name:    "research",
		Help:    "Answer a question from the web, with checked citations",
		New:     func() flow.Job { return &job{settings: settings{Depth: "normal"}} },
		Prompts: prompts,
		Commands: []flow.Flow{{
			Name: "summarize",
			Help: "Summarise all of a page, PDF or text file, with checked citations",
			New:  func() flow.Job { return &summaryJob{} },
		}, {
			Name: "follow-up",
			Help: "Ask about a run's result, starting from its sources",
			Role: flow.Reply,
			New:  func() flow.Job { return &followUpJob{settings: settings{Depth: "normal"}} },
		}},
	}
}

type settings struct {
	Depth depthName `flag:"depth" config:"depth" help:"how far to look: quick, normal or deep"`
}

// A depth says how much work a question gets.
type depth struct {
	// searches are planned at most, and gaps more in the second round.
	searches, gaps int
	// pages are read for a scout before the first of its turns.
	pages, turns int
	// judged says that a model compares the answer with its quotes.
	judged bool
}

type depthName string

func (depthName) Choices() []string { return []string{"quick", "normal", "deep"} }

func (s settings) depth() depth {
	return map[depthName]depth{
		"quick":  {searches: 2, gaps: 0, pages: 2, turns: 3},
		"normal": {searches: 4, gaps: 2, pages: 3, turns: 4, judged: true},
		"deep":   {searches: 8, gaps: 4, pages: 4, turns: 7, judged: true},
	}[s.Depth]
}

const maxQuestionRunes = 4096 // as much as a chat message holds

func checkLength(question string) error {
	if utf8.RuneCountInString(question) > maxQuestionRunes {
		return fmt.Errorf("the question is longer than the limit of %d characters: give a long text by its address", maxQuestionRunes)
	}
	return nil
}

type job struct {
	settings
	Question    string `arg:"QUESTION" help:"what you want to know; addresses in it are read too"`
	OnlyChanges bool   `flag:"only-changes" help:"report only what is new since this question last ran with this flag"`
}

func (j *job) Validate() error { return checkLength(j.Question) }

// Policy keeps two runs of one question from both reporting the same news.
func (j *job) Policy() flow.Policy {
	if !j.OnlyChanges {
		return flow.Policy{}
	}
	return flow.Policy{Lock: watchKey(j.Question)}
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	q, err := newInquiry(ctx, j.Question, j.settings)
	if err != nil {
		return delivery.Report{}, err
	}
	if j.OnlyChanges {
		if q.watch, err = loadWatch(ctx, j.Question); err != nil {
			return delivery.Report{}, err
		}
	}
	return q.pursue(ctx, q.plan)
}
