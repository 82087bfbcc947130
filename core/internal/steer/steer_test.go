package steer_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest/apptest"
	"aiflow/core/internal/store/pgtest"
)

type askJob struct {
	Stored flow.Stored `stored:"true"`
}

func (j *askJob) Run(ctx context.Context) (delivery.Report, error) {
	answer, err := agent.Agent[string]{Name: "asker", Instructions: "Answer."}.Run(ctx, "Which model?")
	return delivery.Report{Title: answer}, err
}

func (j *askJob) Settings() []flow.Setting {
	return []flow.Setting{{Name: "time", Key: "time", Schedule: "try", Values: func(context.Context) ([]flow.Value, error) { return nil, nil }}}
}

func (j *askJob) Schedules() []flow.Schedule {
	if at, ok := j.Stored["time"]; ok && at.Value != flow.Off {
		return []flow.Schedule{{Name: "try", Cron: at.Value}}
	}
	return nil
}

func newRig(t *testing.T) *apptest.Rig {
	t.Parallel()
	r := apptest.New(t, flow.Flow{Name: "try", New: func() flow.Job { return new(askJob) }})
	r.Unset("AIFLOW_MODEL")
	return r
}

func TestAModelFromChatBeatsTheVariableUntilItIsReset(t *testing.T) {
	r := newRig(t)
	r.Set("AIFLOW_MODEL=gpt-5.4-mini")
	r.Config("fast_model: gpt-5.4-nano")
	r.Has(r.Run(0, "settings").Stdout, "gpt-5.4-mini (variable AIFLOW_MODEL)", "gpt-5.4-nano (config file)", "$10 (default)")
	bot := r.Chat()
	bot.Say("/set model gpt-5.4")
	r.Has(bot.Wait("Set model to gpt-5.4").Text, "per million tokens", "fast_model is still gpt-5.4-nano")
	r.When("Which model?").OnModel("gpt-5.4").Say("The chosen one")
	bot.Say("/try")
	bot.Wait("The chosen one")
	r.Has(r.Run(0, "settings").Stdout, "gpt-5.4 (chat)")

	r.Run(0, "reset", "model")
	r.When("Which model?").OnModel("gpt-5.4-mini").Say("The usual one")
	bot.Say("/try")
	bot.Wait("The usual one")
}

func TestChatSetsNoKeyAddressOrCap(t *testing.T) {
	r := newRig(t)
	own := r.Serve("/v1", "text/plain", "")
	r.Set("OLLAMA_HOST=" + own)
	r.Config("providers: {own: {base_url: '" + own + "'}}\nfallback: [own/gpt-5.4, guessed]\n" +
		"prices: {gpt-5.4: {input: 0, output: 0}, team: {input: 1, output: 2}, listener: {per_minute: 0.01}}")
	bot := r.Chat()
	reply := func(line string) string {
		before := len(bot.Sent())
		bot.Say(line)
		bot.WaitUntil("the reply to "+line, func() bool { return len(bot.Sent()) > before })
		return bot.Sent()[before].Text
	}
	for line, cause := range map[string]string{
		"OPENAI_API_KEY sk-pasted":        "keys, addresses and caps",
		"limits.day_cost 1000":            "keys, addresses and caps",
		"providers.own.base_url " + own:   "keys, addresses and caps",
		"allow_hosts 127.0.0.1":           "keys, addresses and caps",
		"model " + own + "/gpt-5.4-mini":  "address belongs in the config",
		"model own/../gpt-5.4-mini":       "address belongs in the config",
		"model ollama/qwen3:8b":           "which the config does not use",
		"smart_model claude-cli/opus":     "which the config does not use",
		"model gpt-5.4":                   "may be another model",
		"fast_model gpt-5.4-2026-03-05":   "may be another model",
		"model listener":                  "priced by the minute",
		"model gpt-5.4-mini:dearer":       "no known price",
		"model nowhere.example/some-name": "no known price",
	} {
		r.Has(reply("/set "+line), cause)
	}
	r.Lacks(r.Run(0, "settings").Stdout, "(chat)")
	r.Lacks(r.Run(0, "runs", "--json").Stdout, "sk-pasted")
	for _, model := range []string{"gpt-5.4-nano", "own/gpt-5.4", "guessed", "team"} {
		r.Has(reply("/set model "+model), "Set model to "+model)
	}
	r.Has(reply("/set transcription_model listener"), "$0.01 a minute")
	r.Has(r.Run(0, "set", "model", "unlisted").Stdout, "is an estimate")
	r.Run(2, "set", "limits.day_cost", "1000")
}

func TestAModelWhoseProviderIsGoneIsIgnored(t *testing.T) {
	r := newRig(t)
	r.Config("providers: {own: {base_url: '" + r.Serve("/v1", "text/plain", "") + "'}}")
	r.Run(0, "set", "model", "own/small")
	r.Config("")
	r.When("Which model?").OnModel("gpt-5.4-mini").Say("The usual one")
	r.Has(r.Run(0, "try").All(), "The usual one", "stored value of model is ignored")
}

func TestTheDashboardSetsAndShows(t *testing.T) {
	r := newRig(t)
	const token = "a-token-that-is-long-enough-for-the-dashboard"
	r.Set("AIFLOW_HTTP_TOKEN=" + token)
	_, site := r.Dashboard()
	call := func(method, path, body string) string {
		request, err := http.NewRequestWithContext(t.Context(), method, site+path, strings.NewReader(body))
		r.Must(err)
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		r.Must(err)
		text, err := io.ReadAll(response.Body)
		r.Must(err, response.Body.Close())
		return string(text)
	}
	r.Has(call(http.MethodPost, "/api/runs", `{"flow":"set","args":["limits.day_cost","99"]}`), "keys, addresses and caps")
	r.Has(call(http.MethodPost, "/api/runs", `{"flow":"set","args":["model","gpt-5.4"]}`), `"run_id"`)
	r.Eventually("the change", func() bool { return strings.Contains(r.Run(0, "settings").Stdout, "gpt-5.4 (dashboard)") })
	r.Has(call(http.MethodGet, "/panels/settings-page", ""), "Set model to gpt-5.4", `href="/start?flow=set"`)
	r.Has(call(http.MethodGet, "/schedules", ""), `href="/start?flow=schedule%20add"`)
}

func TestAChangeReachesTheOtherMachines(t *testing.T) {
	r := newRig(t)
	r.Set("AIFLOW_DATABASE_URL=" + pgtest.New(t))
	bot := r.WithBot()
	for ready, args := range map[string][]string{"msg=serving": {"serve", "--flows", "none"}, "msg=working": {"worker"}} {
		r.With("AIFLOW_STATE_DIR=" + t.TempDir()).Start(args...).AwaitLog(ready)
	}
	r.Run(0, "set", "model", "gpt-5.4")
	r.When("Which model?").OnModel("gpt-5.4").Say("The chosen one").Forever()
	r.Run(0, "set", "time", "* * * * * *")
	bot.Wait("The chosen one")
	bot.Say("/undo")
	bot.Wait("Undone: Set time")
}
