package flowtest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"aiflow/core/flowtest"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

// A verdicts collects what a World would report to its test.
type verdicts struct {
	testing.TB
	mu       sync.Mutex
	reports  []string
	cleanups []func()
}

func (v *verdicts) Cleanup(f func()) { v.cleanups = append(v.cleanups, f) }

func (v *verdicts) Errorf(format string, args ...any) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.reports = append(v.reports, fmt.Sprintf(format, args...))
}

func (v *verdicts) Fatalf(format string, args ...any) { v.Errorf("fatal: "+format, args...) }
func (v *verdicts) Skipf(format string, args ...any)  { v.Errorf("skip: "+format, args...) }

func (v *verdicts) finish() string {
	for _, cleanup := range v.cleanups {
		cleanup()
	}
	return strings.Join(v.reports, "\n")
}

// askModel sends the JSON fields through OpenAI's own client.
func askModel(ctx context.Context, world *flowtest.World, fields string, extra ...option.RequestOption) (*openai.ChatCompletion, error) {
	env := map[string]string{}
	for _, setting := range world.Env() {
		key, value, _ := strings.Cut(setting, "=")
		env[key] = value
	}
	service := openai.NewChatCompletionService(option.WithBaseURL(env["OPENAI_BASE_URL"]), option.WithAPIKey(env["OPENAI_API_KEY"]), option.WithMaxRetries(0))
	body := option.WithRequestBody("application/json", []byte(`{"model":"m",`+fields+`}`))
	return service.New(ctx, openai.ChatCompletionNewParams{}, append(extra, body)...)
}

func userSays(text string) string { return `"messages":[{"role":"user","content":"` + text + `"}]` }

// turn describes the model's response in a line.
func turn(t *testing.T, world *flowtest.World, fields string, extra ...option.RequestOption) string {
	reply, err := askModel(t.Context(), world, fields, extra...)
	if refused, ok := errors.AsType[*openai.Error](err); ok {
		return fmt.Sprint(refused.StatusCode)
	}
	if err != nil {
		return err.Error()
	}
	text := reply.Choices[0].Message.Content
	for _, call := range reply.Choices[0].Message.ToolCalls {
		text += call.Function.Name + "(" + call.Function.Arguments + ")"
	}
	return text
}

const offersFinal = `,"tools":[{"type":"function","function":{"name":"final_answer","parameters":{"type":"object"}}}]`

func TestScriptsAnswerInOrder(t *testing.T) {
	world := flowtest.New(t)
	world.When("").OnModel("other").Say("unused here")
	world.When("wal").Call("search", "{").Calls(flowtest.Call{Name: "a"}, flowtest.Call{Name: "b"}).Answer("1").Answer("2").Say("3").Fail(503)
	world.When("").Func(func(r flowtest.Request) flowtest.Reply { return flowtest.Reply{Answer: "echo " + r.Text} }).Forever()
	for _, c := range [][2]string{
		{userSays("wal"), "search({)"},
		{userSays("locks"), "echo locks"},
		{userSays("wal"), "a()b()"},
		{userSays("wal") + offersFinal, "final_answer(1)"},
		{userSays("wal"), "2"},
		{userSays("wal") + offersFinal, "3"},
		{userSays("wal"), "503"},
		{userSays("wal"), "echo wal"},
		{userSays("wal") + `,"model":"other"`, "unused here"},
	} {
		if got := turn(t, world, c[0]); got != c[1] {
			t.Errorf("%s got %q, want %q", c[0], got, c[1])
		}
	}
	if got := turn(t, world, userSays("wal"), option.WithAPIKey("wrong")); got != "401" {
		t.Errorf("a wrong key got %q", got)
	}
}

func TestRecordsRequestsAndReportsUsage(t *testing.T) {
	world := flowtest.New(t)
	world.When("search {}").Say(strings.Repeat("word", 50)).Say("ok").Using(flowtest.Usage{Input: 900, Output: 80, Cached: 7})
	fields := `"max_tokens":9,"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":"Why?"},
		{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"search","arguments":"{}"}}]},
		{"role":"tool","tool_call_id":"a","content":"Found."}]` + offersFinal
	for _, want := range [][3]int64{{int64(len(fields)+14)/4 + 1, 9, 0}, {900, 80, 7}} {
		reply, err := askModel(t.Context(), world, fields)
		if err != nil {
			t.Fatal(err)
		}
		if got := [3]int64{reply.Usage.PromptTokens, reply.Usage.CompletionTokens, reply.Usage.PromptTokensDetails.CachedTokens}; got != want {
			t.Errorf("usage = %v, want %v", got, want)
		}
	}
	want := flowtest.Request{
		Model: "m", System: "Be brief.", Tools: []string{"final_answer"}, MaxOutput: 9, Text: "Be brief.\nWhy?\n\nsearch {}\nFound.",
		Messages: []flowtest.Message{
			{Role: "user", Text: "Why?"}, {Role: "assistant", Calls: []flowtest.Call{{Name: "search", Args: "{}"}}}, {Role: "tool", Text: "Found."},
		},
	}
	if got := world.Requests()[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestHeldRepliesWait(t *testing.T) {
	world, release, replies := flowtest.New(t), make(chan struct{}), make(chan string, 1)
	world.When("slow").Say("late").After(release).Hang()
	world.When("quick").Say("early")
	go func() { replies <- turn(t, world, userSays("slow")) }()
	world.Await(1)
	if got := turn(t, world, userSays("quick")); got != "early" || len(replies) > 0 {
		t.Errorf("got %q, with %d held replies sent", got, len(replies))
	}
	close(release)
	if got := <-replies; got != "late" {
		t.Errorf("released reply = %q", got)
	}

	ctx, cancel := context.WithCancel(t.Context())
	go func() { world.Await(3); cancel() }()
	if _, err := askModel(ctx, world, userSays("slow")); !errors.Is(err, context.Canceled) {
		t.Errorf("a hanging reply gave %v", err)
	}
}

func TestFaultyRequestsFailTheTest(t *testing.T) {
	call := func(arguments string) string {
		return `{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"` + arguments + `"}}]}`
	}
	const result = `{"role":"tool","tool_call_id":"a","content":"x"}`
	history := func(messages ...string) string { return `"messages":[` + strings.Join(messages, ",") + `]` }
	for want, fields := range map[string]string{
		"no scripted reply":   userSays("surprise"),
		"must be followed":    history(call("{}")),
		"tool_call_id":        history(call("{}"), `{"role":"user","content":"x"}`, result),
		"no open tool call":   history(result),
		"empty or repeated":   history(call("{}"), result, call("{}"), result),
		"invalid tool call":   history(call("{"), result),
		`the role "system"`:   history(`{"role":"user"}`, `{"role":"system"}`),
		"at least 1":          userSays("x") + `,"max_tokens":0`,
		"the word 'json'":     userSays("x") + `,"response_format":{"type":"json_object"}`,
		"cannot be combined":  userSays("x") + `,"response_format":{"type":"json_schema"}` + offersFinal,
		"invalid or repeated": userSays("x") + `,"tools":[{"function":{"name":"a b"}}]`,
		"of type object":      userSays("x") + `,"tools":[{"function":{"name":"a","parameters":{"type":"array"}}}]`,
	} {
		v := &verdicts{TB: t}
		world := flowtest.New(v)
		world.When("never").Say("left over")
		status := turn(t, world, fields)
		if got := v.finish(); status != "400" || !strings.Contains(got, want) || !strings.Contains(got, `1 of 1 replies to "never"`) {
			t.Errorf("got %s and %q, want 400, %q and the unused reply", status, got, want)
		}
	}
}

func TestServesFilesAndPages(t *testing.T) {
	world := flowtest.New(t)
	world.Serve("feed.xml", "text/xml", "old")
	feed := world.Serve("/feed.xml", "text/xml", "new")
	for address, want := range map[string]string{
		feed:                                   "200 text/xml new",
		feed + "x":                             "404",
		world.Page("a b?", "1 < 2\n\nSo.").URL: "<p>1 &lt; 2</p>\n<p>So.</p>",
	} {
		res, err := http.Get(address)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(res.Body)
		res.Body.Close()
		if got := fmt.Sprintf("%d %s %s", res.StatusCode, res.Header.Get("Content-Type"), body); !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %q", address, got, want)
		}
	}
}

func TestNeedSkipsExceptUnderCI(t *testing.T) {
	v := &verdicts{TB: t}
	for _, ci := range []string{"", "true"} {
		t.Setenv("CI", ci)
		flowtest.Need(v, true, "go")
		flowtest.Need(v, false, "git")
	}
	if want := []string{"skip: needs git", "fatal: needs git"}; !slices.Equal(v.reports, want) {
		t.Errorf("got %q, want %q", v.reports, want)
	}
}
