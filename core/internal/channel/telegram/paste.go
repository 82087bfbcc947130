package telegram

import (
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/channel"
)

// Telegram's apps send a long text as several messages, with nothing that links them.
// The desktop app cuts at the best break in the second half of the limit, and iOS at
// the last line end or dot. Without a break, they cut at the limit.
const (
	// Two parts of one text are together over the limit, less the white space at the cut.
	minPairLength = 4000
	// A message of minHeldLength waits partWait for a next part.
	minHeldLength, partWait = 2000, 5 * time.Second
	// maxPartGap is the most that the dates of two parts differ.
	maxPartGap = 10 * time.Second
)

// A paste is the updates that their sender wrote as one message. Most have one part.
type paste struct {
	parts []update
	// followed says that the sender has gone on to something else.
	followed bool
	// fault, if set, is the reply: the text may not be whole, so it is not acted on.
	fault string
}

// An author is a sender in one chat and topic.
type author struct{ user, chat, thread string }

func authorOf(u update) author { return author{u.From.ID, u.Chat.ID, u.Chat.Thread} }

func (p *paste) last() update { return p.parts[len(p.parts)-1] }

func (p *paste) gapTo(u update) time.Duration {
	return time.Duration(u.date-p.last().date) * time.Second
}

// open says whether another part may be on its way.
func (p *paste) open() bool {
	return !p.followed && p.last().Attachment == nil && !p.last().Forwarded && length(p.last().Text) >= minHeldLength
}

// continuedBy says whether an app may have cut next from the same text.
func (p *paste) continuedBy(next update) bool {
	last := p.last()
	switch {
	case last.Text == "" || next.Text == "" || last.Attachment != nil || next.Attachment != nil || last.Forwarded || next.Forwarded:
		return false
	case next.RepliedTo != "" && next.RepliedTo != p.parts[0].RepliedTo:
		return false
	case length(last.Text)+length(next.Text) < minPairLength:
		return false
	}
	return length(last.Text) >= minHeldLength || cutAtLastBreak(last.Text, next.Text)
}

// commentsOn says whether next is a forward that the paste was sent with. An app sends the comment first.
func (p *paste) commentsOn(next update) bool {
	first := p.parts[0]
	return next.Forwarded && p.gapTo(next) <= time.Second && first.Words != "" && first.Attachment == nil && first.RepliedTo == "" &&
		(len(p.parts) == 1 || p.last().Forwarded) && p.last().Attachment == nil
}

// cutAtLastBreak says whether no more of next, up to a line end or a dot, would have fitted.
func cutAtLastBreak(text, next string) bool {
	if i := strings.IndexAny(next, ".\n"); i >= 0 {
		next = next[:i+1]
	}
	return length(text)+length(next) >= minPairLength
}

// gather groups updates into pastes, in the order of their first parts.
func gather(updates []update, isCommand func(channel.Event) bool) (pastes []*paste) {
	latest := map[author]*paste{}
	for _, u := range updates {
		p := latest[authorOf(u)]
		if p != nil && (p.gapTo(u) <= maxPartGap && p.continuedBy(u) && !isCommand(u.Event) || p.commentsOn(u) && !isCommand(p.parts[0].Event)) {
			p.parts = append(p.parts, u)
			continue
		}
		if p != nil {
			p.followed = true
		}
		p = &paste{parts: []update{u}}
		latest[authorOf(u)], pastes = p, append(pastes, p)
	}
	return pastes
}

// event returns the first part, with the text and the ids of all.
func (p *paste) event() channel.Event {
	e := p.parts[0].Event
	var texts, words, quoted []string
	for _, part := range p.parts {
		e.IDs, quoted = append(e.IDs, strconv.FormatInt(part.id, 10)), append(quoted, part.Quoted)
		if e.Attachment = part.Attachment; !part.Forwarded || len(texts) == 0 {
			texts, words = append(texts, part.Text), append(words, part.Words)
		}
	}
	e.Text, e.Fault = joinParts(texts), p.fault
	e.Words, e.Quoted = strings.TrimSpace(strings.Join(words, "\n")), strings.TrimSpace(strings.Join(quoted, "\n\n"))
	return e
}
