package provider

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"aiflow/core/child"
)

const (
	// cliOverhead is allowed for the text that the program adds to every prompt.
	cliOverhead = 8000
	// longestArgument is under Linux's limit of 128 KiB.
	longestArgument = 100_000
	// Under this cap, the least thinking that the API allows leaves no room to answer.
	capForThinking = 2048
)

// claudeCLI is the adapter for Claude Code's print mode, which works with a
// subscription. The program gets none of its own tools, so ours go in the prompt.
type claudeCLI struct{ env []string }

// FindClaude returns the path of the claude program on the PATH in env, or "".
func FindClaude(env []string) string {
	for _, entry := range env {
		dirs, isPath := strings.CutPrefix(entry, "PATH=")
		if !isPath {
			continue
		}
		for _, dir := range filepath.SplitList(dirs) {
			// A relative entry would run a file from the working folder.
			if !filepath.IsAbs(dir) {
				continue
			}
			if program, err := exec.LookPath(filepath.Join(dir, "claude")); err == nil {
				return program
			}
		}
	}
	return ""
}

func (c claudeCLI) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	program := FindClaude(c.env)
	if program == "" {
		return Reply{}, &Error{Kind: Misconfigured, Cause: "there is no claude program on PATH", fix: "install Claude Code, or choose another model"}
	}
	// The program runs the hooks and MCP servers that its working folder names.
	empty, err := os.MkdirTemp("", "aiflow-claude-")
	if err != nil {
		return Reply{}, &Error{Kind: Misconfigured, Cause: err.Error(), fix: "check TMPDIR"}
	}
	defer os.RemoveAll(empty)

	var stdout, stderr boundedBuffer
	cmd := c.command(ctx, program, model, req)
	cmd.Dir, cmd.Stdout, cmd.Stderr = empty, &stdout, &stderr
	group := child.Tie(cmd)
	defer group.Release()
	cmd.Cancel = func() error { return group.Signal(syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return Reply{}, &Error{Kind: Misconfigured, Cause: err.Error(), fix: "check that `claude --version` works"}
	}
	err = cmd.Wait()

	unknown := Reply{Usage: Usage{Missing: true}}
	result := findResult(stdout.data.String())
	switch {
	case stdout.full:
		return unknown, transportFailure(ctx, &http.MaxBytesError{Limit: maxReplyBytes})
	case result.Exists():
		return decodeResult(result, req.Tools)
	case ctx.Err() != nil:
		return unknown, transportFailure(ctx, ctx.Err())
	}
	said := strings.TrimSpace(stdout.data.String() + " " + stderr.data.String())
	failure := cliFailure(cmp.Or(said, fmt.Sprint("it printed no result: ", cmd.ProcessState)), 0)
	// Only a refusal that we know shows that no request was made.
	return Reply{Usage: Usage{Missing: err == nil || failure.Kind == Unavailable}}, failure
}

func (c claudeCLI) command(ctx context.Context, program, model string, req Request) *exec.Cmd {
	req = toolsAsText(req)
	// Not --json-schema, with which the program makes further requests unasked.
	// An empty system prompt would bring back its own long one.
	system := cmp.Or(withSchema(req.System, req.Schema), "Answer the user.")
	var prompt strings.Builder
	if len(system) > longestArgument || strings.Contains(system, "\x00") {
		prompt.WriteString(frame("system", system))
		system = "Follow the system part of the conversation."
	}
	for _, m := range req.Messages {
		prompt.WriteString(frame(string(m.Role), m.Text))
	}
	prompt.WriteString("Write the assistant's next message, without the turn tags.")

	cmd := exec.CommandContext(ctx, program, "-p", "--output-format", "json", "--model", model, "--system-prompt", system,
		"--tools", "", "--strict-mcp-config", "--safe-mode", "--max-turns", "1", "--no-session-persistence")
	cmd.Stdin = strings.NewReader(prompt.String())
	cmd.Env = append(slices.Clone(c.env),
		"CLAUDE_CODE_MAX_OUTPUT_TOKENS="+strconv.Itoa(req.MaxOutput),
		"CLAUDE_CODE_MAX_RETRIES=0",
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or "@/some/file" in a web page would be read from this host
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	if req.MaxOutput < capForThinking {
		cmd.Env = append(cmd.Env, "MAX_THINKING_TOKENS=0")
	}
	cmd.WaitDelay = time.Second
	return cmd
}

// frame marks one turn of the single prompt that the program takes. Its text
// can neither end the turn nor, by a leading slash, become a command.
func frame(role, text string) string {
	return "<turn role=" + quote(role) + ">\n" + strings.ReplaceAll(text, "</turn", `<\/turn`) + "\n</turn>\n"
}

// findResult reads the one object, or the list of events of verbose mode,
// past any lines of warning.
func findResult(stdout string) gjson.Result {
	for _, text := range append([]string{stdout}, strings.Split(stdout, "\n")...) {
		if !gjson.Valid(text) {
			continue
		}
		for _, event := range gjson.Parse(text).Array() {
			if event.Get("type").Str == "result" {
				return event
			}
		}
	}
	return gjson.Result{}
}

func decodeResult(result gjson.Result, tools []ToolSpec) (Reply, *Error) {
	reply := Reply{Usage: decodeMessagesUsage(result.Get("usage"))}
	if cost := result.Get("total_cost_usd").Num; cost > 0 {
		reply.Usage.Charged = &cost
	}
	text, stop, subtype := result.Get("result").Str, result.Get("stop_reason").Str, result.Get("subtype").Str
	failed := result.Get("is_error").Bool() || strings.HasPrefix(subtype, "error")
	switch {
	case stop == "refusal":
		return reply, &Error{Kind: Declined, Cause: cmp.Or(text, filtered)}
	case failed && strings.Contains(text, "output token maximum"):
		text, stop = "", "max_tokens"
	case failed:
		failure := cliFailure(cmp.Or(text, result.Get("errors.0").String(), subtype), int(result.Get("api_error_status").Int()))
		// A refused request used nothing, but one that broke off may have.
		reply.Usage.Missing = reply.Usage.Missing && failure.Kind == Unavailable && failure.Status == 0
		return reply, failure
	}
	reply.Truncated = stop == "max_tokens"
	reply.Message = tidy(Message{Role: Assistant, Text: text}, "", tools, reply.Truncated)
	return reply, nil
}

// cliFailure classifies what the program said. Status is the API's, or zero.
func cliFailure(text string, status int) *Error {
	said := complaint{message: text}
	failure := &Error{Kind: said.kind(cmp.Or(status, http.StatusInternalServerError)), Status: status, Cause: text}
	switch {
	case failure.Kind == Auth, said.says("not logged in", "/login"):
		failure.Kind, failure.fix = Auth, "run `claude` and log in, or set CLAUDE_CODE_OAUTH_TOKEN"
	case said.says("hit your") && said.says("limit"):
		failure.Kind, failure.fix = Quota, "wait until the plan's limit resets, or add a fallback model"
	case said.says("unknown option"):
		failure.Kind, failure.fix = Misconfigured, "update Claude Code"
	case said.says("error_max_", "maximum number of turns"):
		failure.Kind = Rejected
	case failure.Kind == NotFound:
		failure.fix = "choose a model such as claude-cli/sonnet"
	case failure.Kind == Unavailable && status == 0:
		failure.fix = "check that `claude -p hello` works"
	}
	return failure
}

// A boundedBuffer refuses what is past maxReplyBytes, which closes its pipe.
type boundedBuffer struct {
	data bytes.Buffer
	full bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.full = b.data.Len()+len(p) > maxReplyBytes; b.full {
		return 0, errors.New("too much output")
	}
	return b.data.Write(p)
}
