// Package spec holds what a project must do, and reads the owner's own account of that.
package spec

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aiflow/flows/build/internal/prose"
)

const mostCriteria, mostQuestions = 100, 5

// A Spec is the analyst's answer.
type Spec struct {
	Title       string     `json:"title" jsonschema:"In a few words."`
	Name        string     `json:"name" jsonschema:"What the product does, in one to three English words, for a folder."`
	Summary     string     `json:"summary" jsonschema:"What it is and who it is for, in a sentence or two."`
	Features    []string   `json:"features"`
	Epics       []Epic     `json:"epics"`
	Assumptions []string   `json:"assumptions,omitempty" jsonschema:"What you decided where the request is silent."`
	Questions   []Question `json:"questions,omitempty" jsonschema:"Only if the request is too vague to build from."`
}

// An Epic is a group of criteria.
type Epic struct {
	Title    string   `json:"title"`
	Criteria []string `json:"criteria" jsonschema:"Each is one sentence, without a number, that an automated test can check."`
}

// A Question is for the owner.
type Question struct {
	Text    string `json:"text"`
	Assumed string `json:"assumed" jsonschema:"The answer that this spec takes for granted, as a whole sentence."`
}

// Check is in words for the analyst.
func (s Spec) Check() error {
	criteria, name := s.Criteria(), hyphenated(s.Name)
	switch {
	case !regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`).MatchString(name) || len(name) > 28:
		return errors.New("spell the name in English letters and digits, a letter first, in at most 28 characters")
	case strings.TrimSpace(s.Title) == "" || len(s.Features) == 0:
		return errors.New("a spec needs a title, and at least one feature")
	case len(criteria) == 0 || len(criteria) > mostCriteria:
		return fmt.Errorf("give from 1 to %d acceptance criteria", mostCriteria)
	case slices.ContainsFunc(criteria, func(c Criterion) bool { return strings.TrimSpace(c.Text) == "" }):
		return errors.New("a criterion is empty")
	case len(s.Questions) > mostQuestions:
		return fmt.Errorf("ask at most %d questions", mostQuestions)
	}
	return nil
}

// Settled returns the spec with each open question taken as assumed, and a name that any stack can use.
func (s Spec) Settled() Spec {
	s.Assumptions = slices.Concat(s.Assumptions, prose.Lines(s.Questions, func(q Question) string { return q.Assumed }))
	s.Name, s.Questions = usable(hyphenated(s.Name)), nil
	return s
}

// A Criterion has an id, from AC1 on, by which tasks and tests name it.
type Criterion struct{ ID, Text string }

func id(number int) string { return "AC" + strconv.Itoa(number) }

// Criteria numbers those of all epics.
func (s Spec) Criteria() (all []Criterion) {
	for _, epic := range s.Epics {
		for _, text := range epic.Criteria {
			all = append(all, Criterion{id(len(all) + 1), text})
		}
	}
	return all
}

// IDs are those of all criteria.
func (s Spec) IDs() []string {
	return prose.Lines(s.Criteria(), func(c Criterion) string { return c.ID })
}

// Mentioned returns the ids in a test's name, as any language would spell them:
// "AC3 adds", TestAC3Adds, test_ac3_adds.
func Mentioned(name string) (ids []string) {
	for _, match := range regexp.MustCompile(`(?:(?:^|[^A-Z])A[Cc]|(?:^|[^A-Za-z])ac)[-_ ]?(\d{1,3})`).FindAllStringSubmatch(name, -1) {
		number, _ := strconv.Atoi(match[1]) // three digits always fit
		ids = append(ids, id(number))
	}
	return ids
}

// Markdown is spec.md.
func (s Spec) Markdown() string {
	var d prose.Document
	d.Heading(1, s.Title)
	d.Paragraph(prose.Text(s.Summary))
	d.Section("Features", prose.Lines(s.Features, prose.Text))
	d.Heading(2, "Epics and acceptance criteria")
	criteria := s.Criteria()
	for _, epic := range s.Epics {
		d.Heading(3, epic.Title)
		d.List(prose.Lines(criteria[:len(epic.Criteria)], func(c Criterion) string { return "**" + c.ID + "** " + prose.Text(c.Text) }))
		criteria = criteria[len(epic.Criteria):]
	}
	d.Section("Assumptions", prose.Lines(s.Assumptions, prose.Text))
	return d.String()
}

// Outline is the spec without its criteria, of which a task has its own.
func (s Spec) Outline() string {
	var d prose.Document
	d.Heading(1, s.Title)
	d.Paragraph(prose.Text(s.Summary))
	d.Section("Features", prose.Lines(s.Features, prose.Text))
	d.Section("Assumptions", prose.Lines(s.Assumptions, prose.Text))
	return d.String()
}
