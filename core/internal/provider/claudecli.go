package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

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

// runClaude is the adapter for Claude Code's print mode, which works with a
// subscription. The program gets none of its own tools, so ours go in the prompt.
func (m *modelState) runClaude(ctx context.Context, req Request) (Reply, *Error) {
	program := FindClaude(m.server.Env)
	if program == "" {
		return Reply{}, &Error{Kind: Misconfigured, Cause: "there is no claude program on PATH", fix: "install Claude Code, or choose another model"}
	}
	// The program runs the hooks and MCP servers that its working folder names.
	empty, err := os.MkdirTemp("", "aiflow-claude-")
	if err != nil {
		return Reply{}, &Error{Kind: Misconfigured, Cause: err.Error(), fix: "check TMPDIR"}
	}
	defer os.RemoveAll(empty)

	p := watch(ctx, req.silence)
	defer p.stop()
	stdout, stderr := cliEvents{progress: p}, boundedBuffer{}
	cmd := claudeCommand(p.ctx, program, m.server.Env, m.id, req)
	cmd.Dir, cmd.Stdout, cmd.Stderr = empty, &stdout, &stderr
	group := child.Tie(cmd)
	defer group.Release()
	cmd.Cancel = func() error { return group.Signal(syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return Reply{}, &Error{Kind: Misconfigured, Cause: err.Error(), fix: "check that `claude --version` works"}
	}
	err = cmd.Wait()

	var reply Reply
	var failure *Error
	result := findResult(stdout.data.String())
	switch {
	case stdout.full:
		p.reached, failure = true, p.transportFailure(&http.MaxBytesError{Limit: maxReplyBytes})
	case result.Exists():
		reply, failure = decodeResult(result, req.Tools)
		p.reached = p.reached || reply.Usage.Missing
		p.wrote(max(0, len(reply.Message.Text)-p.written))
	case p.ctx.Err() != nil:
		p.reached, failure = true, p.transportFailure(p.ctx.Err())
	default:
		said := strings.TrimSpace(stdout.data.String() + " " + stderr.data.String())
		failure = cliFailure(cmp.Or(said, fmt.Sprint("it printed no result: ", cmd.ProcessState)), 0)
		// Only a refusal that we know shows that no request was made.
		p.reached = p.reached || err == nil || failure.Kind == Unavailable
	}
	return p.conclude(reply, failure, false), failure
}

func claudeCommand(ctx context.Context, program string, env []string, model string, req Request) *exec.Cmd {
	req = toolsAsText(req)
	// Not --json-schema, with which the program makes further requests unasked.
	// An empty system prompt would bring back its own long one.
	instructions := cmp.Or(withSchema(req.System, req.Schema), "Answer the user.")
	var prompt strings.Builder
	if len(instructions) > longestArgument || strings.Contains(instructions, "\x00") {
		prompt.WriteString(frame("system", instructions))
		instructions = "Follow the system part of the conversation."
	}
	var images []block
	for _, m := range req.Messages {
		images = append(images, imageBlocks(m)...)
		prompt.WriteString(frame(string(m.Role), m.Text))
	}
	prompt.WriteString("Write the assistant's next message, without the turn tags.")

	cmd := exec.CommandContext(ctx, program, "-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages",
		"--model", model, "--system-prompt", instructions, "--tools", "", "--strict-mcp-config", "--safe-mode", "--max-turns", "1", "--no-session-persistence")
	cmd.Stdin = strings.NewReader(prompt.String())
	if images != nil {
		cmd.Args, cmd.Stdin = append(cmd.Args, "--input-format", "stream-json"), userEvent(append(images, textBlock(prompt.String())))
	}
	cmd.Env = append(slices.Clone(env),
		"CLAUDE_CODE_MAX_OUTPUT_TOKENS="+strconv.Itoa(req.MaxOutput),
		"CLAUDE_CODE_MAX_RETRIES=0",
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or "@/some/file" in a web page would be read from this host
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	if req.MaxOutput < capForThinking || req.Effort == EffortNone {
		cmd.Env = append(cmd.Env, "MAX_THINKING_TOKENS=0")
	} else if req.Effort != "" {
		cmd.Env = append(cmd.Env, "CLAUDE_CODE_EFFORT_LEVEL="+string(req.Effort))
	}
	cmd.WaitDelay = time.Second
	return cmd
}

// userEvent is a prompt as the program's stream-json input, which alone takes images.
func userEvent(content []block) io.Reader {
	blocks, _ := json.Marshal(content) // strings always marshal
	return strings.NewReader(`{"type":"user","message":{"role":"user","content":` + string(blocks) + "}}\n")
}

// frame marks one turn of the single prompt that the program takes. Its text
// can neither end the turn nor, by a leading slash, become a command.
func frame(role, text string) string {
	return "<turn role=" + quote(role) + ">\n" + strings.ReplaceAll(text, "</turn", `<\/turn`) + "\n</turn>\n"
}
