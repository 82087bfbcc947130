// Package browser loads and uses pages in headless Chromium, and says what went wrong on them.
// It is for use within the sandbox, and nowhere else: Chromium's own is turned off.
package browser

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const startTimeout = time.Minute

// Chromium's sandbox needs a user namespace, which ours denies. The last two lines save memory.
const flags = `--headless --no-sandbox --remote-debugging-pipe --no-startup-window --no-first-run --hide-scrollbars --mute-audio
	--disable-quic --disable-background-networking --disable-component-update --disable-sync --disable-extensions --no-proxy-server
	--disable-gpu --in-process-gpu --no-zygote --renderer-process-limit=1 --disable-crash-reporter --enable-features=NetworkServiceInProcess2
	--disable-features=SpareRendererForSitePerProcess,BackForwardCache,Translate,OptimizationHints,MediaRouter,WebUIOmniboxPopup,WebUIOmniboxAimPopup`

// Find returns a Chromium that runs, or "".
func Find() string {
	for _, name := range []string{"chromium", "chromium-browser"} {
		if exec.Command(name, "--version").Run() == nil {
			return name
		}
	}
	return ""
}

// A Browser loads one page at a time.
type Browser struct {
	*devtools
	cmd     *exec.Cmd
	profile string
	pipes   []*os.File
}

// Open starts the program, which prints to log.
func Open(ctx context.Context, program string, log io.Writer) (_ *Browser, err error) {
	b := &Browser{}
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	if b.profile, err = os.MkdirTemp("", "chromium-"); err != nil {
		return nil, err
	}
	for range 2 {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		b.pipes = append(b.pipes, reader, writer)
	}
	cmd := exec.Command(program, append(strings.Fields(flags), "--user-data-dir="+b.profile)...)
	// It reads commands from descriptor 3, and answers on 4.
	cmd.ExtraFiles = []*os.File{b.pipes[0], b.pipes[3]}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = log, log, time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for _, theirs := range cmd.ExtraFiles {
		theirs.Close()
	}
	b.cmd, b.devtools = cmd, newDevtools(b.pipes[1], b.pipes[2])
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("it did not answer within %s", startTimeout))
	defer cancel()
	if _, err := b.call(ctx, "Browser.getVersion", params{}); err != nil {
		return nil, err
	}
	return b, nil
}

// Close ends the browser, and frees its files, which count as memory.
func (b *Browser) Close() {
	for _, pipe := range b.pipes {
		pipe.Close()
	}
	if b.cmd != nil {
		_ = syscall.Kill(-b.cmd.Process.Pid, syscall.SIGKILL) // It may have ended.
		_ = b.cmd.Wait()
		// The reader ends once its last message is taken.
		for range b.messages {
		}
	}
	os.RemoveAll(b.profile)
}
