// Package chat lets the owner operate aiflow from Telegram.
//
// An update is handled in one transaction: it is recorded, and with it the run
// that it starts or the reply that it gets. Only then is it confirmed to
// Telegram, so a crash can repeat an update but never its effect.
package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"runtime/debug"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
	"aiflow/core/internal/telegram"
	"aiflow/core/internal/words"
)

// A Handler acts on updates.
type Handler struct {
	Runner *runner.Runner
	Board  *Board
	// OnChange is told when an update has been stored, and whether it changed
	// the schedules.
	OnChange func(schedules bool)
}

// A turn is the handling of one update.
type turn struct {
	*Handler
	*runner.Services
	tx     *store.Tx
	update telegram.Update
	// attached is the file that came with a command, unless attachErr says why not.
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

// handle returns an error only if the update could not be stored.
func (h *Handler) handle(ctx context.Context, s *runner.Services, botName string, p *paste) error {
	u := p.whole()
	t := &turn{Handler: h, Services: s, update: u}
	if u.RepliedTo != 0 {
		outbox.Settle(ctx, h.Runner.Store)
	}
	if _, _, commanded := words.Command(u.Text, botName); commanded && u.Document != nil {
		// Only the last part of the name, so that it cannot pass for a path on the host.
		t.attached.Name = path.Base(cmp.Or(strings.Trim(u.Document.Name, "/"), "attachment"))
		if t.attached.Data, t.attachErr = s.Bot.Download(ctx, *u.Document); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	botID, _, _ := strings.Cut(s.Config.Telegram.Token, ":")
	err := h.Runner.Store.Write(func(tx *store.Tx) error {
		t.tx, t.notice, t.noticeRun = tx, "", ""
		for _, part := range p.parts {
			if fresh, err := tx.Receive(botID, part.ID); !fresh {
				return err
			}
		}
		if p.fault != "" {
			return t.say(p.fault)
		}
		return t.explain(t.act(botName))
	})
	if err != nil {
		return err
	}
	if t.noticeRun != "" {
		h.Board.expectNotice(t.noticeRun, u.Press.ID)
	} else if u.Press != nil {
		h.Board.acknowledge(ctx, u.Press.ID, t.notice)
	}
	h.OnChange(t.schedulesChanged)
	return nil
}

// explain answers the errors that are not the store's.
func (t *turn) explain(err error) error {
	_, mistaken := errors.AsType[mistake](err)
	_, refused := errors.AsType[runner.Refusal](err)
	if mistaken || refused || errors.Is(err, store.ErrNotFound) {
		return t.say(err.Error())
	}
	return err
}

func (t *turn) act(botName string) (err error) {
	defer func() {
		// Telegram would hand the update over again after every restart.
		if cause := recover(); cause != nil {
			t.Runner.Log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
			err = mistakef("aiflow has a bug, and the log has its stack trace: panic: %v", cause)
		}
	}()
	u := t.update
	if u.MigratedTo != 0 {
		return t.tx.MoveChat(u.Chat.ID, u.MigratedTo)
	}
	if u.Press != nil {
		return t.press(u.Press.Data)
	}
	if name, rest, ok := words.Command(u.Text, botName); ok {
		return t.command(name, rest)
	}
	if strings.HasPrefix(u.Text, "/") {
		return nil // another bot's
	}
	part, err := t.tx.SentPart(u.Chat.ID, u.RepliedTo)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if part.QuestionID != "" {
		return t.replyToQuestion(part.QuestionID, u.Text)
	}
	if part.RunID != "" {
		run, err := t.tx.Run(part.RunID)
		if err != nil {
			return err
		}
		if cmd := t.Runner.Catalog.ReplyTo(run.Flow); cmd != nil {
			_, err := t.startWith(cmd, []string{"--", run.ID, u.Text}, store.FromChat)
			return err
		}
	}
	if u.Private {
		return t.say("I only take commands. /help lists them.")
	}
	return nil
}

func (t *turn) command(name, rest string) error {
	for _, b := range builtIns() {
		if b.name == name {
			return b.do(t, rest)
		}
	}
	if t.attachErr != nil {
		return mistakef("The file could not be fetched: %w", t.attachErr)
	}
	separator := " "
	if first, _, _ := strings.Cut(strings.TrimSpace(t.update.Text), "\n"); len(strings.Fields(first)) == 1 {
		// All the rest is pasted, and keeps the indent of its first line.
		separator, rest = "", strings.TrimPrefix(strings.TrimSpace(t.update.Text), first)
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
	in, err := t.Runner.Catalog.ParseLine(t.Config, line, command.Typist{Remote: true, Attached: t.attached})
	if err != nil {
		return mistake{err}
	}
	_, err = t.start(in, store.FromChat)
	return err
}

func (t *turn) press(data string) error {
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

func (t *turn) startWith(cmd *command.Command, args []string, origin store.Origin) (store.Run, error) {
	in, err := cmd.Parse(t.Config, args)
	if err != nil {
		return store.Run{}, mistake{err}
	}
	return t.start(in, origin)
}

func (t *turn) start(in *command.Invocation, origin store.Origin) (store.Run, error) {
	run, err := t.Draft(in, origin, t.actor())
	if err != nil {
		return store.Run{}, mistake{err}
	}
	run.Chat = store.Chat(t.update.Chat)
	return run, t.tx.AddRun(run)
}

func (t *turn) actor() string {
	return fmt.Sprintf("telegram user %d (%s)", t.update.From.ID, t.update.From.Name)
}

// say answers in a line: with a message, or to a button with a passing notice.
func (t *turn) say(text string) error {
	text = t.Config.Mask(text)
	if t.update.Press != nil {
		t.notice = text
		return nil
	}
	return outbox.Say(t.tx, store.Chat(t.update.Chat), text)
}

func (t *turn) reply(report delivery.Report) error {
	return outbox.Post(t.tx, outbox.Letter{To: store.Chat(t.update.Chat), Priority: store.ReplyPriority, Report: report})
}
