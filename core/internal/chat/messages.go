package chat

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/store"
	"aiflow/core/internal/words"
	"aiflow/core/text/courtesy"
)

// commandIn finds none in a forward, which someone else wrote, nor in a quotation that the sender writes about.
func commandIn(e channel.Event) (name, rest string, ok bool) {
	if e.Forwarded || e.Words != "" && !strings.HasPrefix(e.Words, "/") {
		return "", "", false
	}
	return words.Command(e.Text, e.BotName)
}

// ownWords returns what the sender wrote, without the bot's name, and whether that is meant for the bot.
func ownWords(e channel.Event) (text string, addressed bool) {
	if first, _ := command.CutWord(e.Words); strings.HasPrefix(first, "/") && (!e.Private || strings.Contains(first, "@")) {
		return "", false // another bot's command
	}
	text = e.Words
	if e.BotName != "" && strings.Contains(text, "@") {
		text = regexp.MustCompile(`(?i)(^|\s)@`+regexp.QuoteMeta(e.BotName)+`\b[,:]?`).ReplaceAllString(text, "")
	}
	return strings.TrimSpace(text), e.Private || text != e.Words || e.RepliedTo != "" && e.Replied.From == e.Account
}

// wantedFile returns the attachment that handling the event needs, if any. A reply is about the file that it answers.
func (h *Handler) wantedFile(e channel.Event) *channel.Attachment {
	general := h.Runner.Catalog.ForMessages()
	name, _, commanded := commandIn(e)
	switch _, addressed := ownWords(e); {
	case !commanded && (!addressed || general == nil):
		return nil
	case commanded && (general == nil || name != general.Name), e.Replied.From == e.Account:
		return e.Attachment
	}
	return cmp.Or(e.Attachment, e.Replied.Attachment)
}

// repliedPart is zero unless the event answers a message from the outbox.
func (t *exchange) repliedPart() (store.Part, error) {
	part, err := t.tx.SentPart(t.event.Chat, t.event.RepliedTo)
	if errors.Is(err, store.ErrNotFound) {
		return store.Part{}, nil
	}
	return part, err
}

// message acts on what is no command.
func (t *exchange) message() error {
	e, catalog := t.event, t.Runner.Catalog
	own, addressed := ownWords(e)
	if !addressed {
		return nil
	}
	part, err := t.repliedPart()
	if err != nil {
		return err
	}
	if decision := yesOrNo(own); decision != "" {
		if id, err := t.justAsked(); err != nil {
			return err
		} else if id != "" {
			return t.answer(id, decision, "")
		}
	}
	var run store.Run
	if part.RunID != "" {
		if run, err = t.tx.Run(part.RunID); err != nil {
			return err
		}
	}
	general, text := catalog.ForMessages(), e.Text
	if e.Forwarded || general != nil && run.Flow == general.Name {
		text = own // notes on its question pick a command too
	}
	cmd, special := catalog.ReplyTo(run.Flow)
	reply, isCourtesy := courtesy.Answer(own)
	switch {
	case part.QuestionID != "" && text != "":
		return t.replyToQuestion(part.QuestionID, text)
	case part.QuestionID != "":
		return mistakef(howToAnswer)
	case isCourtesy && e.Attachment == nil && (e.Quoted == "" || e.RepliedTo != ""):
		return t.say(reply)
	case run.ID != "" && text != "" && (special || cmd != nil && general == nil):
		_, err := t.startWith(cmd, []string{"--", run.ID, text}, store.FromChat)
		return err
	}
	if general == nil {
		return t.say("I only take commands. /help lists them.")
	}
	return t.startMessage(general, own, false)
}

// startMessage gives a flow.Message command the flags that its role promises. With typed,
// the owner has named the command, and own may begin with more flags.
func (t *exchange) startMessage(cmd *command.Command, own string, typed bool) error {
	e, quoted := t.event, t.event.Quoted
	if t.attachErr != nil {
		return mistakef("The file could not be fetched: %w", t.attachErr)
	}
	replied, err := t.repliedPart()
	if err != nil {
		return err
	}
	args := []string{"--thread", strings.TrimSuffix(e.Chat.Channel+":"+e.Chat.ID+":"+e.Chat.Thread, ":")}
	if replied.RunID != "" {
		args = append(args, "--reply-to", replied.RunID)
	} else {
		quoted = strings.TrimSpace(e.Replied.Text + "\n\n" + quoted)
	}
	if quoted != "" {
		args = append(args, "--quote", quoted)
	}
	if e.Spoken {
		args = append(args, "--voice")
	}
	if own+quoted+t.attached.Name == "" {
		return mistakef("I can read text, links, documents, photos and voice notes. /help lists the commands.")
	}
	var in *command.Invocation
	if from := (command.Caller{Remote: true, Attached: t.attached, Flags: args}); typed {
		in, err = t.Runner.Catalog.ParseLine(t.Config, cmd.Name+" "+own, from)
	} else {
		in, err = cmd.ParseFrom(t.Config, []string{"--", own}, from)
	}
	if err != nil {
		return mistake{err}
	}
	// Lists of runs have little room, so a message of only words is shown as just those.
	if !typed && replied.RunID+quoted+t.attached.Name == "" {
		in.Line = cmd.Name + " " + words.Join([]string{own})
	}
	_, err = t.start(in, store.FromChat)
	return err
}
