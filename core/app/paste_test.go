package app_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
)

func fingerprint(text string) string {
	return fmt.Sprintf("%d bytes, %.8x", len(text), sha256.Sum256([]byte(text)))
}

func measuring(_ context.Context, j *tryJob) (delivery.Report, error) {
	return delivery.Report{Title: fingerprint(j.Text)}, nil
}

func code(name string, lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%s_%03d=compute(%03d)\n", name, i, i)
	}
	return strings.TrimSpace(text.String())
}

// cutAtLines splits a text as Telegram's apps do, into parts of up to limit bytes.
func cutAtLines(text string, limit int) (parts []string) {
	for len(text) > limit {
		at := strings.LastIndexByte(text[:limit], '\n')
		parts, text = append(parts, text[:at]), text[at+1:]
	}
	return append(parts, text)
}

func TestAPasteInSeveralMessagesIsOneCommand(t *testing.T) {
	r := newRig(t, measuring).withBot()
	r.Daemon()
	long, commented := code("a", 290), code("b", 210)+"\n// a comment\n/usr/bin/env"
	for text, parts := range map[string][]string{
		long:           cutAtLines("/try\n"+long, 4096),
		code("c", 500): cutAtLines("/try\n"+code("c", 500), 4096),
		code("d", 220): {"/try\n" + code("d", 220)[:2089], code("d", 220)[2090:]},
		code("e", 290): {("/try " + code("e", 290))[:4096], ("/try " + code("e", 290))[4096:]},
		commented:      {"/try\n" + code("b", 210), "// a comment\n/usr/bin/env"},
	} {
		for _, part := range parts {
			polls := r.Bot.Polls()
			r.Bot.Say(part)
			r.Bot.WaitUntil("the part to be seen", func() bool { return r.Bot.Polls() > polls })
		}
		r.Bot.Say("/runs") // a command ends the wait for more
		r.Bot.Wait(fingerprint(text))
	}
	if runs := r.runs(); len(runs) != 5 || r.sent("I only take commands") > 0 {
		t.Errorf("%d runs, and the messages %+v", len(runs), r.Bot.Sent())
	}
}

func TestAPasteOutlastsARestartAndDelaysNobodyElse(t *testing.T) {
	r := newRig(t, measuring).withBot()
	const friend = 7
	r.Config(fmt.Sprintf("telegram: {allow_users: [%d, %d]}", friend, flowtest.Owner))
	text := code("a", 290)
	parts, p := cutAtLines("/try\n"+text, 4096), r.Daemon()
	r.Bot.Say(parts[0])
	r.Bot.Post(flowtest.TelegramMessage{From: friend, Text: "/try echo meanwhile"})
	r.Bot.Wait("echo: meanwhile")
	if p.Stop(); len(r.runs()) != 0 {
		t.Fatal("the first part ran alone")
	}
	r.Bot.Say(parts[1])
	r.Daemon()
	r.Bot.Wait(fingerprint(text))
	if runs := r.runs(); len(runs) != 1 || r.sent("echo: meanwhile") != 1 {
		t.Errorf("%d runs, and the messages %+v", len(runs), r.Bot.Sent())
	}
}

func TestOtherMessagesAreNotTakenForParts(t *testing.T) {
	r := newRig(t, measuring).withBot()
	r.Daemon()
	r.Bot.Say("/try\n" + code("a", 130))
	r.Bot.Say("thanks")
	r.Bot.Say("/try\n" + code("b", 215))
	r.Bot.Say("/try echo next")
	r.Bot.Say("/try short")
	r.Bot.Say(code("c", 215))
	r.Bot.Say("/try\n" + code("d", 215))
	for _, want := range []string{fingerprint(code("a", 130)), fingerprint(code("b", 215)), "echo: next", fingerprint("short"), fingerprint(code("d", 215))} {
		r.Bot.Wait(want)
	}
	r.Bot.Say(code("e", 50))
	r.Bot.Wait("came too late")
}

func TestAPasteThatMayNotBeWholeIsRefused(t *testing.T) {
	r := newRig(t, measuring).withBot()
	r.Bot.Say("/try\n" + code("a", 215))
	for range 100 {
		r.Bot.Say(code("a", 215))
	}
	// In privacy mode, only the part with the command reaches the bot.
	r.Bot.Post(flowtest.TelegramMessage{Chat: forum, Text: "/try@" + flowtest.BotName + "\n" + code("a", 210)})
	r.Daemon()
	r.Bot.Wait("more than 99 messages")
	r.Bot.Wait("privacy mode")
	if runs := r.runs(); len(runs) != 0 {
		t.Errorf("runs: %+v", runs)
	}
}
