package review

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"aiflow/core/guard"
)

// level is the severity in SARIF's words.
func (f finding) level() string {
	if f.ThereBefore {
		return "note"
	}
	return map[severity]string{blocker: "error", major: "error", minor: "warning", info: "note"}[f.Severity]
}

func (f finding) explanation() string {
	text := strings.TrimSuffix(f.Failure+"\nFix: "+f.Fix, "\nFix: ")
	if f.ThereBefore {
		text = "There before this change. " + text
	}
	if f.Proof != nil {
		text += "\n" + f.Proof.String()
	}
	return text
}

// inert readies outside text for a forge, which shows it as Markdown.
func inert(text string) string { return guard.Inert(guard.Clean(text)) }

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID string `json:"id"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Start   int       `json:"startLine"`
			End     int       `json:"endLine"`
			Snippet sarifText `json:"snippet"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

type sarifResult struct {
	Rule         string            `json:"ruleId"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifNotification struct {
	Message sarifText `json:"message"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

// sarifMessage doubles braces, which would otherwise mark a placeholder.
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}").Replace(inert(text))}
}

// sarif returns SARIF 2.1.0, in which an incomplete review is a run that did not succeed.
func (r result) sarif() ([]byte, error) {
	invocation := sarifInvocation{Successful: r.Verdict != incomplete}
	notes := r.coverage()
	if r.Verdict == nothingToReview {
		notes = append(notes, "There was nothing to review.")
	}
	for _, note := range notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{sarifMessage(note)})
	}
	run := sarifRun{Invocations: []sarifInvocation{invocation}, Results: []sarifResult{}}
	run.Tool.Driver.Name = "aiflow"
	run.Tool.Driver.Rules = []sarifRule{{"security"}, {"correctness"}, {"style"}}
	for _, f := range slices.Concat(r.Findings, r.linted()) {
		var at sarifLocation
		at.Physical.Artifact.URI = (&url.URL{Path: f.File}).String()
		at.Physical.Region.Start, at.Physical.Region.End, at.Physical.Region.Snippet.Text = f.Line, f.EndLine, guard.Clean(f.Quote)
		run.Results = append(run.Results, sarifResult{
			Rule: f.Category, Level: f.level(), Message: sarifMessage(f.Title + "\n" + f.explanation()),
			Locations: []sarifLocation{at}, Fingerprints: map[string]string{"aiflow/v1": f.ID},
		})
	}
	encoded, err := json.MarshalIndent(struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}, "", "  ")
	return []byte(guard.EscapeJSON(string(encoded)) + "\n"), err
}

// annotations returns workflow commands for GitHub Actions. The escapes keep a
// model's text from starting a command of its own.
func (r result) annotations() []byte {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out bytes.Buffer
	for _, f := range slices.Concat(r.Findings, r.linted()) {
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d,title=%s::%s\n", strings.Replace(f.level(), "note", "notice", 1),
			property.Replace(guard.Clean(f.File)), f.Line, f.EndLine, property.Replace(inert(f.Title)), data.Replace(inert(f.explanation())))
	}
	level := "notice"
	if r.Verdict == incomplete {
		level = "error"
	}
	fmt.Fprintf(&out, "::%s title=aiflow review::%s\n", level, data.Replace(inert(strings.Join(append([]string{r.Verdict.String()}, r.coverage()...), "\n"))))
	return out.Bytes()
}
