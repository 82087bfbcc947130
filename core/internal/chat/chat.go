// Package chat lets the owner operate aiflow through a bot.
//
// An event is handled in one transaction: it is recorded, and with it the run that it starts
// or the reply that it gets. Only then does the bot confirm it, so a crash can repeat an
// event but never its effect.
//
// A message that is no command goes to the flow.Message command, if it is private, names the bot
// or answers it. A forward is never a command. Thanks start no run.
//
// The long dashes and curly quotes that phones type are read as ASCII in flags, while prose
// keeps its own. A vote stays marked, and a button that has done its work is removed,
// whether it was pressed in chat or on the dashboard.
package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// A Handler is the channel.Inbox.
type Handler struct {
	Runner *runner.Runner
	Board  *Board
	// OnChange is told when an event has been stored, and whether it changed
	// the schedules.
	OnChange func(schedules bool)

	strangerLogged time.Time
}

// An exchange is the handling of one event.
type exchange struct {
	*Handler
	*runner.Services
	tx    *store.Tx
	event channel.Event
	// attached is the file that came with the message, unless attachErr says why not.
	attached  flow.File
	attachErr error

	// What is left to do once the transaction has committed:
	schedulesChanged bool
	notice           string
	// noticeRun is the run that will give the pressed button its notice.
	noticeRun string
}

// A mistake is the sender's, and goes back to them as the reply.
type mistake struct{ error }

func mistakef(format string, args ...any) error { return mistake{fmt.Errorf(format, args...)} }

// Handle returns only a StoreError, or the error of ctx.
func (h *Handler) Handle(ctx context.Context, e channel.Event) error {
	_ = h.Runner.Refresh() // the write below reports a database outage
	t := &exchange{Handler: h, Services: h.Runner.Services(), event: e}
	if e.RepliedTo != "" {
		outbox.Settle(ctx, h.Runner.Store)
	}
	if file := h.wantedFile(e); file != nil {
		t.attached.Name = cmp.Or(file.Name, "attachment")
		if t.attached.Data, t.attachErr = file.Download(ctx); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	err := h.Runner.Store.Write(func(tx *store.Tx) error {
		t.tx, t.notice, t.noticeRun = tx, "", ""
		for _, id := range e.IDs {
			if fresh, err := tx.Receive(e.Account, id); !fresh {
				return err
			}
		}
		if e.Fault != "" {
			return t.say(e.Fault)
		}
		return t.explain(t.act())
	})
	if err != nil {
		return StoreError{fmt.Errorf("store a command: %w", err)}
	}
	if t.noticeRun != "" {
		h.Board.expectNotice(t.noticeRun, e.Press.ID)
	} else if e.Press != nil {
		h.Board.acknowledge(ctx, e.Press.ID, t.notice)
	}
	h.OnChange(t.schedulesChanged)
	return nil
}

// explain answers the errors that are not the store's.
func (t *exchange) explain(err error) error {
	_, mistaken := errors.AsType[mistake](err)
	_, refused := errors.AsType[runner.Refusal](err)
	if mistaken || refused || errors.Is(err, store.ErrNotFound) {
		return t.say(err.Error())
	}
	return err
}

func (t *exchange) act() (err error) {
	defer func() {
		// The bot would hand the event over again after every restart.
		if cause := recover(); cause != nil {
			t.Runner.Log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
			err = mistakef("aiflow has a bug, and the log has its stack trace: panic: %v", cause)
		}
	}()
	e := t.event
	if e.MovedTo != "" {
		return t.tx.MoveChat(e.Chat, e.MovedTo)
	}
	if e.Press != nil {
		return t.press(e.Press.Data)
	}
	if name, rest, ok := commandIn(e); ok {
		return t.command(name, rest)
	}
	return t.message()
}

func (t *exchange) command(name, rest string) error {
	for _, b := range builtIns() {
		if b.name == name {
			return b.do(t, rest)
		}
	}
	if general := t.Runner.Catalog.ForMessages(); general != nil && general.Name == name {
		_, own := command.CutWord(t.event.Words)
		return t.startMessage(general, own, true)
	}
	if t.attachErr != nil {
		return mistakef("The file could not be fetched: %w", t.attachErr)
	}
	separator := " "
	if first, _, _ := strings.Cut(strings.TrimSpace(t.event.Text), "\n"); len(strings.Fields(first)) == 1 {
		// All the rest is pasted, and keeps the indent of its first line.
		separator, rest = "", strings.TrimPrefix(strings.TrimSpace(t.event.Text), first)
	}
	line := strings.ReplaceAll(name, "_", "-") + separator + rest
	if _, _, err := t.Runner.Catalog.Find(line); err != nil {
		var names []string
		for _, entry := range Menu(t.Runner.Catalog) {
			names = append(names, entry.Name)
		}
		if nearest := config.Nearest(name, names); nearest == "" {
			return mistakef("There is no /%s. /help lists the commands.", name)
		} else if nearest != name {
			return mistakef("There is no /%s. Did you mean /%s? /help lists the commands.", name, nearest)
		}
	}
	in, err := t.Runner.Catalog.ParseLine(t.Config, line, command.Caller{Remote: true, Attached: t.attached})
	if err != nil {
		return mistake{err}
	}
	_, err = t.start(in, store.FromChat)
	return err
}

func (t *exchange) press(data string) error {
	if builtIn, ok := strings.CutPrefix(data, "/"); ok {
		name, argument := command.CutWord(builtIn)
		if do, ok := keys()[name]; ok {
			return do(t, argument)
		}
	}
	button, err := t.tx.Button(data)
	if errors.Is(err, store.ErrNotFound) {
		return mistakef("That button has expired.")
	} else if err != nil {
		return err
	}
	var args []string
	cmd := t.Runner.Catalog.Named(button.Flow)
	if cmd == nil || json.Unmarshal([]byte(button.Args), &args) != nil {
		return mistakef("This aiflow has no flow %q.", button.Flow)
	}
	run, err := t.startWith(cmd, args, store.FromButton)
	if run.Instant {
		t.noticeRun = run.ID
	}
	return err
}

func (t *exchange) startWith(cmd *command.Command, args []string, origin store.Origin) (store.Run, error) {
	// A flow wrote a button's arguments, so they may name things on the host.
	in, err := cmd.ParseFrom(t.Config, args, command.Caller{Remote: origin != store.FromButton})
	if err != nil {
		return store.Run{}, mistake{err}
	}
	return t.start(in, origin)
}

func (t *exchange) start(in *command.Invocation, origin store.Origin) (store.Run, error) {
	return t.Submit(t.tx, runner.Request{Invocation: in, Origin: origin, Actor: t.actor(), Chat: t.event.Chat})
}

func (t *exchange) actor() string {
	return fmt.Sprintf("%s user %s (%s)", t.event.Chat.Channel, t.event.From.ID, t.event.From.Name)
}

// say answers in a line: with a message, or to a button with a passing notice.
func (t *exchange) say(text string) error {
	text = t.Config.Mask(text)
	if t.event.Press != nil {
		t.notice = text
		return nil
	}
	return t.Outbox().Say(t.tx, t.event.Chat, text)
}

func (t *exchange) reply(report delivery.Report) error {
	return t.Outbox().Post(t.tx, outbox.Letter{To: t.event.Chat, Priority: store.ReplyPriority, Report: report})
}
