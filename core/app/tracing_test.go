package app_test

import (
	"context"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"

	export "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"aiflow/core/agent"
	"aiflow/core/app"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/core/internal/cli"
)

const captureContent = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true"

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func sameCost(t *testing.T, got float64, run summary) {
	t.Helper()
	if want := *run.Usage.Cost; want == 0 || math.Abs(got-want) > 1e-7 {
		t.Errorf("the spans cost %v, and the run %v", got, want)
	}
}

type topic struct {
	Topic string `json:"topic"`
}

// looksUp has a scout with one tool, which knows every topic but "nothing".
func looksUp(ctx context.Context, j *tryJob) (delivery.Report, error) {
	look := agent.NewTool("look", "Look.", func(_ context.Context, in topic) (string, error) {
		if in.Topic == "nothing" {
			return "", errors.New("the shelf is bare")
		}
		return "all about " + in.Topic, nil
	})
	said, err := agent.Agent[string]{Name: "scout", Tools: []agent.Tool{look}}.Run(ctx, j.Text)
	return delivery.Report{Markdown: said}, err
}

func TestARunIsOneTraceWithItsAgentsNested(t *testing.T) {
	var together sync.WaitGroup
	together.Add(2)
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		delegate := agent.NewTool("delegate", "Delegate.", func(ctx context.Context, in topic) (string, error) {
			together.Done()
			together.Wait()
			if in.Topic == "pears" {
				said, err := flow.Call[[]string](ctx, "other", in.Topic)
				return fmt.Sprint(said), err
			}
			return agent.Agent[string]{Name: "scout"}.Run(ctx, in.Topic)
		})
		said, err := agent.Agent[string]{Name: "writer", Tools: []agent.Tool{delegate}}.Run(ctx, j.Text)
		return delivery.Report{Markdown: said}, err
	})
	r.Flows = append(r.Flows, flow.Flow{
		Name: "other", New: func() flow.Job { return &otherJob{} },
		Prompts: fstest.MapFS{"prompts/scout.md": {Data: []byte("You are the other scout.")}},
	})
	c := r.withCollector("OTEL_SERVICE_NAME=orchard", "OTEL_RESOURCE_ATTRIBUTES=service.name=ignored, team=a%2Cb",
		"OTEL_EXPORTER_OTLP_COMPRESSION=gzip", "OTEL_EXPORTER_OTLP_HEADERS=x-general=1", "OTEL_EXPORTER_OTLP_TRACES_HEADERS=Authorization=Bearer%20a+b==")
	r.When("You are the writer.").
		Calls(flowtest.Call{Name: "delegate", Args: `{"topic":"apples"}`}, flowtest.Call{Name: "delegate", Args: `{"topic":"pears"}`}).
		Using(flowtest.Usage{Input: 300, Output: 20, Cached: 100}).Say("Both are ripe.")
	r.When("You are the scout.").Fail(http.StatusServiceUnavailable).Say("crisp")
	r.When("You are the other scout.").Say("juicy")

	run := r.json(0, "try", "which fruit")
	r.Run(0, "try", "echo", "an instant command")

	c.hasTree(`
invoke_workflow try
  invoke_agent writer
    chat
    chat
    execute_tool delegate
      invoke_agent scout
        chat
        chat (failed)
    execute_tool delegate
      invoke_workflow other
        invoke_agent scout
          chat
`)
	sameCost(t, c.cost(), run)
	chat, model := c.first("chat"), r.Requests()[0].Model
	equal(t, "the name", chat.Name, "chat "+model)
	equal(t, "the kind", chat.Kind, trace.Span_SPAN_KIND_CLIENT)
	for key, want := range map[string]string{
		"gen_ai.request.model": model, "gen_ai.response.model": model, "gen_ai.provider.name": "openai", "aiflow.run.id": run.RunID,
	} {
		equal(t, key, chat.text(key), want)
	}
	for key, want := range map[string]int64{"input_tokens": 300, "output_tokens": 20, "cache_read.input_tokens": 100} {
		equal(t, key, chat.values["gen_ai.usage."+key].GetIntValue(), want)
	}
	equal(t, "the finish reason", chat.values["gen_ai.response.finish_reasons"].GetArrayValue().GetValues()[0].GetStringValue(), "tool_call")
	equal(t, "the tool", c.first("execute_tool").text("gen_ai.tool.name"), "delegate")
	equal(t, "the agent", c.first("invoke_agent writer").text("gen_ai.agent.name"), "writer")
	equal(t, "the status", c.first("invoke_workflow try").text("aiflow.run.status"), "done")
	equal(t, "the service", c.resource.text("service.name")+" "+c.resource.text("team"), "orchard a,b")
	req := c.asked()[0]
	equal(t, "the request", fmt.Sprint(req.URL, req.Header["Authorization"], req.Header["Content-Encoding"], req.Header["X-General"]),
		"/v1/traces [Bearer a+b==] [gzip] []")
	c.lacks("fruit", "apples", "pears", "crisp", "juicy", "ripe", "You are", "langfuse", "langsmith")
}

func TestARunThatWaitsStaysOneTraceAndReportsNoCallTwice(t *testing.T) {
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if _, err := looksUp(ctx, j); err != nil {
			return delivery.Report{}, err
		}
		if _, err := flow.Ask(ctx, flow.Question{Text: "Go ahead?"}); err != nil {
			return delivery.Report{}, err
		}
		said, err := agent.Agent[string]{Name: "writer"}.Run(ctx, "write")
		return delivery.Report{Markdown: said}, err
	})
	c := r.withCollector()
	r.When("You are the scout.").Call("look", `{"topic":"plums"}`).Say("found")
	r.When("You are the writer.").Say("written")

	run := r.json(0, "runs", "approve", r.json(3, "try", "plums").RunID)

	c.hasTree(`
invoke_workflow try
  invoke_agent scout
    chat
    chat
    execute_tool look
  invoke_workflow try
    invoke_agent writer
      chat
`)
	sameCost(t, c.cost(), run)
	tries := c.spans("invoke_workflow")
	equal(t, "the tries", tries[0].text("aiflow.run.status")+", "+tries[1].text("aiflow.run.status"), "waiting, done")

	replayed := r.withCollector()
	r.Run(0, "runs", "replay", run.RunID)
	replayed.hasTree("invoke_workflow runs replay\n")
	if slices.Equal(replayed.first("").TraceId, tries[0].TraceId) {
		t.Error("two runs share a trace")
	}
}

func TestAFailedRunHasItsErrorsTextOnlyByChoice(t *testing.T) {
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		_, err := looksUp(ctx, j)
		return delivery.Report{}, fmt.Errorf("no answer to %s, or to %q, \xff: %w", j.Text, "a model's words", err)
	})
	c := r.withCollector()
	r.Config("fallback: [gpt-4.1]")
	r.When("You are the scout.").
		Calls(flowtest.Call{Name: "look", Args: `{"topic":"nothing"}`}, flowtest.Call{Name: "invented", Args: `{}`}).
		Reply(flowtest.Reply{Status: http.StatusBadRequest, Text: "invalid input: You are the scout."}).Forever()

	r.Run(1, "try", `is my "rash" serious?`)

	c.hasTree(`
invoke_workflow try (failed)
  invoke_agent scout (failed)
    chat
    chat (failed)
    chat (failed)
    execute_tool look (failed)
    execute_tool unknown (failed)
`)
	root, fallback := c.first("invoke_workflow"), c.spans("chat")[2]
	r.Has(root.GetStatus().GetMessage(), "aiflow runs show "+root.text("aiflow.run.id"))
	equal(t, "the event", valuesOf(root.GetEvents()[0].GetAttributes()).text("exception.message"), root.GetStatus().GetMessage())
	equal(t, "the fallback", fallback.Name+", "+fallback.text("error.type")+", "+fallback.GetStatus().GetMessage(), "chat gpt-4.1, rejected, rejected: HTTP 400")
	c.lacks("rash", "serious", "model's words", "shelf", "invented", "You are the scout")

	c = r.withCollector(captureContent)
	r.Run(1, "try", "is it serious?")
	r.Has(c.first("invoke_workflow").GetStatus().GetMessage(), "no answer to is it serious?", "invalid input")
}

func TestTextIsSentByChoiceBoundedAndMasked(t *testing.T) {
	const secret = "collector-secret-1234"
	r := newRig(t, looksUp)
	c := r.withCollector(captureContent, "OTEL_EXPORTER_OTLP_HEADERS=Authorization=Bearer%20"+secret)
	r.When("You are the scout.").Call("look", `{"topic":"figs"}`).Say("Figs are sweet, " + secret)

	out := r.Run(0, "try", "about figs "+secret+strings.Repeat(" é", 20_000), "--token-budget", "1000000")

	type message struct {
		Role  string
		Parts []struct{ Type, Content, Name, Response string }
	}
	chat, tool := c.spans("chat")[1], c.first("execute_tool")
	prompt := apptest.Decode[[]message](t, chat.text("gen_ai.input.messages"))
	equal(t, "the roles", fmt.Sprint([]string{prompt[0].Role, prompt[1].Role, prompt[2].Role, prompt[3].Role}), "[system user assistant tool]")
	r.Has(prompt[1].Parts[0].Content, "about figs [masked by aiflow] é", "[cut off here]")
	equal(t, "a text over its bound", len(prompt[1].Parts[0].Content) > 8<<10, false)
	equal(t, "the call", prompt[2].Parts[0].Name+": "+prompt[3].Parts[0].Response, "look: all about figs")
	equal(t, "the reply", apptest.Decode[[]message](t, chat.text("gen_ai.output.messages"))[0].Parts[0].Content, "Figs are sweet, [masked by aiflow]")
	equal(t, "the tool's text", tool.text("gen_ai.tool.call.arguments")+tool.text("gen_ai.tool.call.result"), `{"topic":"figs"}all about figs`)
	r.Has(c.first("invoke_workflow").text("gen_ai.input.messages"), "about figs")
	r.Has(c.first("invoke_workflow").text("gen_ai.output.messages"), "Figs are sweet")
	c.lacks(secret)
	equal(t, "the secret in the output", strings.Contains(out.All(), secret), false)
}

func TestLangfuseAndLangSmithNeedOnlyTheirOwnVariables(t *testing.T) {
	r := newRig(t, looksUp)
	langfuse, langSmith := newReceiver(t, httptest.NewServer), newReceiver(t, httptest.NewServer)
	r.Write(".env", "LANGFUSE_HOST="+langfuse.URL+"/\nLANGFUSE_PUBLIC_KEY=pk-lf-1\nLANGFUSE_SECRET_KEY=sk-lf-2\n")
	r.Set(captureContent, "LANGSMITH_ENDPOINT="+langSmith.URL+"/api/v1", "LANGSMITH_API_KEY=lsv2-key", "LANGSMITH_PROJECT=my garden")
	r.When("You are the scout.").Call("look", `{"topic":"figs"}`).Using(flowtest.Usage{Input: 300, Output: 20, Cached: 100}).Say("sweet")

	r.Run(0, "try", "figs")

	kinds := func(c *receiver, key string) (kinds string) {
		for _, s := range c.spans("") {
			kinds += s.text(key) + " "
		}
		return kinds
	}
	req, chat := langfuse.asked()[0], langfuse.first("chat")
	cost := chat.values["gen_ai.usage.cost"].GetDoubleValue()
	equal(t, "Langfuse's request", req.URL.Path+" "+req.Header.Get("Authorization")+" "+req.Header.Get("X-Langfuse-Ingestion-Version"),
		"/api/public/otel/v1/traces Basic "+base64.StdEncoding.EncodeToString([]byte("pk-lf-1:sk-lf-2"))+" 4")
	equal(t, "Langfuse's types", kinds(langfuse, "langfuse.observation.type"), "generation tool generation agent chain ")
	equal(t, "Langfuse's names", kinds(langfuse, "langfuse.trace.name"), "try try try try try ")
	equal(t, "Langfuse's usage", chat.text("langfuse.observation.usage_details"), `{"input":200,"input_cache_creation":0,"input_cached_tokens":100,"output":20}`)
	equal(t, "Langfuse's cost", apptest.Decode[map[string]float64](t, chat.text("langfuse.observation.cost_details"))["total"], cost)
	equal(t, "Langfuse's output", langfuse.first("execute_tool").text("langfuse.observation.output"), "all about figs")
	langfuse.lacks("langsmith")

	req = langSmith.asked()[0]
	equal(t, "LangSmith's request", req.URL.Path+" "+req.Header.Get("X-Api-Key")+" "+req.Header.Get("Langsmith-Project")+req.Header.Get("Authorization"),
		"/api/v1/otel/v1/traces lsv2-key my garden")
	equal(t, "LangSmith's kinds", kinds(langSmith, "langsmith.span.kind"), "llm tool llm chain chain ")
	r.Has(langSmith.first("chat").text("langsmith.usage_metadata"), `"total_tokens":320`, `"cache_read":100`, fmt.Sprint(`"total_cost":`, cost))
	equal(t, "LangSmith's output", langSmith.first("execute_tool").text("gen_ai.completion"), `{"output":"all about figs"}`)
	langSmith.lacks("langfuse")
}

func TestTheEnvironmentOfTheProcessHasNoSayInTraces(t *testing.T) {
	stray, own := newReceiver(t, httptest.NewServer), newReceiver(t, httptest.NewServer)
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", stray.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-stray=1")
	t.Setenv("OTEL_RESOURCE_ATTRIBUTES", "stray=1")
	t.Setenv("OTEL_TRACES_SAMPLER", "always_off")
	for _, env := range [][]string{nil, {"OTEL_EXPORTER_OTLP_ENDPOINT=" + own.URL}} {
		equal(t, "the exit code", app.Run(t.Context(), app.Options{
			Flows: []flow.Flow{{Name: "try", New: func() flow.Job { return &tryJob{do: echo} }}},
			Args:  []string{"try"}, Env: append(flowtest.New(t).Env(), env...),
		}), 0)
	}
	own.hasTree("invoke_workflow try\n")
	own.lacks("stray")
	equal(t, "what strayed", fmt.Sprint(len(stray.asked()), own.asked()[0].Header["X-Stray"]), "0 []")
}

// deadAddress holds a port on which nothing listens, so that no other test is given it.
func deadAddress(t *testing.T) string {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(socket) })
	err = syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	bound, nameErr := syscall.Getsockname(socket)
	if err := errors.Join(err, nameErr); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint("http://127.0.0.1:", bound.(*syscall.SockaddrInet4).Port)
}

func TestAFailingCollectorFailsNoRunAndIsNamedOnce(t *testing.T) {
	t.Parallel()
	const secret = "s3cr3t" // too short for the mask
	partly, _ := proto.Marshal(&export.ExportTraceServiceResponse{PartialSuccess: &export.ExportTracePartialSuccess{RejectedSpans: 1, ErrorMessage: secret}})
	for want, refuse := range map[string]http.HandlerFunc{
		"dial tcp": nil,
		"HTTP 401": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "bad key "+secret, http.StatusUnauthorized)
		},
		"HTTP 307": func(w http.ResponseWriter, req *http.Request) {
			http.Redirect(w, req, "/else", http.StatusTemporaryRedirect)
		},
		"a web page":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Log in</html>") },
		"no answer within": func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() },
		"rejected 1 of": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/x-protobuf")
			_, _ = w.Write(partly)
		},
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, echo)
			c := r.withCollector("OTEL_EXPORTER_OTLP_HEADERS=x-key=" + secret)
			r.Set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=" + c.URL + "/" + secret + "?key=" + secret)
			if c.answerWith(refuse); refuse == nil {
				r.Set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=" + deadAddress(t) + "/" + secret)
			} else if want == "no answer within" {
				r.Set("OTEL_EXPORTER_OTLP_TIMEOUT=50")
			}
			first, second := r.Run(0, "try", "one"), r.Run(0, "try", "two")
			r.Has(first.Stdout, "echo: one")
			equal(t, "the count of warnings", strings.Count(first.Stderr+second.Stderr, "are being lost"), 1)
			r.Has(first.Stderr, "are being lost")
			r.When("OK").Say("OK")
			doctor := r.Run(1, "doctor").Stdout
			r.Has(doctor, "FAIL  traces", want, "OTEL_EXPORTER_OTLP_HEADERS")
			equal(t, "the secret in a message", strings.Contains(first.Stderr+doctor, secret), false)
		})
	}
}

func TestAHangingCollectorHoldsUpNeitherTheRunNorAnotherDestination(t *testing.T) {
	hanging := make(chan struct{})
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if _, err := looksUp(ctx, j); err != nil {
			return delivery.Report{}, err
		}
		<-hanging
		return looksUp(ctx, j)
	})
	c, langSmith := r.withCollector("OTEL_EXPORTER_OTLP_TIMEOUT=0"), newReceiver(t, httptest.NewServer)
	r.Set("LANGSMITH_ENDPOINT="+langSmith.URL, "LANGSMITH_API_KEY=key")
	hang := sync.OnceFunc(func() { close(hanging) })
	c.answerWith(func(_ http.ResponseWriter, req *http.Request) {
		hang()
		<-req.Context().Done()
	})
	r.When("You are the scout.").Say("first").Say("second")

	out := r.Run(0, "try", "anything")

	r.Has(out.Stdout, "second")
	r.Has(out.Stderr, "traces for the OTLP collector at "+c.URL+" are being lost: it had not accepted them 2s after")
	equal(t, "the count of LangSmith's spans", len(langSmith.spans("")), 5)
}

func TestAFailureIsNamedAgainAfterASuccess(t *testing.T) {
	r := newRig(t, echo)
	c := r.withCollector()
	for _, down := range []bool{true, false, true} {
		if c.answerWith(nil); down {
			c.answerWith(http.NotFound)
		}
		equal(t, "a warning", strings.Contains(r.Run(0, "try").Stderr, "are being lost: HTTP 404"), down)
	}
}

func TestTheDaemonRetriesFollowsAReloadAndFlushesAtShutdown(t *testing.T) {
	r := newRig(t, echo).withBot()
	before, after := newReceiver(t, httptest.NewServer), newReceiver(t, httptest.NewServer)
	r.Write(".env", "OTEL_EXPORTER_OTLP_ENDPOINT="+before.URL)
	before.answerWith(func(w http.ResponseWriter, _ *http.Request) {
		before.answerWith(nil)
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	var log apptest.Buffer
	var daemon sync.WaitGroup
	hangups := make(chan os.Signal)
	ctx, stop := context.WithCancel(t.Context())
	defer daemon.Wait()
	defer stop()
	daemon.Go(func() {
		cli.Run(ctx, cli.Process{
			Flows: r.Flows, Args: []string{"serve"}, Env: r.Env, Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: &log,
			Hangups: func() <-chan os.Signal { return hangups },
		})
	})
	r.Bot.Say("/try one")
	r.Eventually("the span that was refused at first", func() bool { return len(before.spans("")) == 1 })

	r.Write(".env", "OTEL_EXPORTER_OTLP_ENDPOINT="+after.URL)
	hangups <- syscall.SIGHUP
	r.Eventually("the reload", func() bool { return strings.Contains(log.String(), "config reloaded") })
	r.Bot.Say("/try two")
	r.Bot.Wait("echo: two")
	stop()
	daemon.Wait()

	before.hasTree("invoke_workflow try\n")
	after.hasTree("invoke_workflow try\n")
	equal(t, "the origin", after.first("").text("aiflow.run.origin"), "chat")
	equal(t, "a warning", strings.Contains(log.String(), "being lost"), false)
}

func TestDoctorTriesEachDestinationThatIsOn(t *testing.T) {
	r := newRig(t, echo)
	r.When("OK").Say("OK").Forever()
	equal(t, "a line on traces", strings.Contains(r.Run(0, "doctor").Stdout, "traces"), false)

	c := newReceiver(t, httptest.NewTLSServer)
	roots := r.Write("roots.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificate().Raw})))
	r.Set("OTEL_EXPORTER_OTLP_ENDPOINT="+c.URL, "OTEL_EXPORTER_OTLP_CERTIFICATE="+roots)
	r.Has(r.Run(0, "doctor").Stdout, "ok    traces        go to the OTLP collector at "+c.URL+", without the text")
	equal(t, "requests and spans", fmt.Sprint(len(c.asked()), len(c.spans(""))), "1 0")

	r.Set("OTEL_EXPORTER_OTLP_PROTOCOL=grpc")
	r.Has(r.Run(2, "try").Stderr, "OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf", "4318")
}
