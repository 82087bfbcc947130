package app_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
)

func TestASessionKeepsItsConversationUntilAnError(t *testing.T) {
	type word struct {
		Word string `json:"word"`
	}
	look := agent.NewTool("look", "Look.", func(context.Context, word) (string, error) { return "seen", nil })
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		session := agent.Agent[word]{Name: "scout", Model: "chosen", Tools: []agent.Tool{look}, MaxTurns: 2}.Session()
		var told []string
		for _, task := range []string{"task one", "task two", "task three", "task four", "task five"} {
			fresh := session.Fresh()
			answer, _ := session.Run(ctx, task)
			told = append(told, fmt.Sprint(answer.Word, "/", fresh))
		}
		return delivery.Report{Title: strings.Join(told, " ")}, nil
	})
	r.When("").OnModel("chosen").Answer(`{"word":"a"}`).Call("look", `{"word":"x"}`).Answer(`{"word":"b"}`).
		Answer(`{"word":"c"}`).Fail(http.StatusBadRequest).Answer(`{"word":"e"}`)

	r.Has(r.Run(0, "try").Stdout, "a/true b/false c/false /false e/true")
	requests := r.Requests()
	r.Has(requests[3].Text, "task one", "seen", "task three")
	if !slices.Contains(requests[3].Tools, "look") {
		t.Error("the tools that a last turn took were not given back")
	}
	if strings.Contains(requests[5].Text, "task one") {
		t.Error("the conversation outlived an error")
	}
}
