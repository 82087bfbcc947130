package chat

import (
	"strings"
	"time"
	"unicode/utf16"

	"aiflow/core/internal/telegram"
)

// Telegram's apps send a long text as several messages, with nothing that links them.
// The desktop app cuts at the best break in the second half of the limit, and iOS at
// the last line end or dot. Without a break, they cut at the limit.
const (
	messageLimit = 4096
	// Two parts of one text are together over the limit, less the white space at the cut.
	minPairLength = 4000
	// A message of minHeldLength waits partWait for a next part.
	minHeldLength, partWait = 2000, 5 * time.Second
	// maxPartGap is the most that the dates of two parts differ.
	maxPartGap = 10 * time.Second
)

// A paste is the updates that their sender wrote as one message. Most have one part.
type paste struct {
	parts []telegram.Update
	// followed says that the sender has gone on to something else.
	followed bool
	// fault, if set, is the reply: the text may not be whole, so it is not acted on.
	fault string
}

// An author is a sender in one chat and topic.
type author struct {
	user, chat int64
	thread     int
}

func authorOf(u telegram.Update) author { return author{u.From.ID, u.Chat.ID, u.Chat.Thread} }

func length(text string) int { return len(utf16.Encode([]rune(text))) }

func (p *paste) last() telegram.Update { return p.parts[len(p.parts)-1] }

func (p *paste) gapTo(u telegram.Update) time.Duration {
	return time.Duration(u.Date-p.last().Date) * time.Second
}

// open says whether another part may be on its way.
func (p *paste) open() bool {
	return !p.followed && p.last().Document == nil && length(p.last().Text) >= minHeldLength
}

// continuedBy says whether an app may have cut next from the same text.
func (p *paste) continuedBy(next telegram.Update) bool {
	last := p.last()
	switch {
	case last.Text == "" || next.Text == "" || last.Document != nil || next.Document != nil:
		return false
	case next.RepliedTo != 0 && next.RepliedTo != p.parts[0].RepliedTo:
		return false
	case length(last.Text)+length(next.Text) < minPairLength:
		return false
	}
	return length(last.Text) >= minHeldLength || cutAtLastBreak(last.Text, next.Text)
}

// cutAtLastBreak says whether no more of next, up to a line end or a dot, would have fitted.
func cutAtLastBreak(text, next string) bool {
	if i := strings.IndexAny(next, ".\n"); i >= 0 {
		next = next[:i+1]
	}
	return length(text)+length(next) >= minPairLength
}

// gather groups updates into pastes, in the order of their first parts.
func gather(updates []telegram.Update, isCommand func(string) bool) (pastes []*paste) {
	latest := map[author]*paste{}
	for _, u := range updates {
		p := latest[authorOf(u)]
		if p != nil && p.gapTo(u) <= maxPartGap && p.continuedBy(u) && !isCommand(u.Text) {
			p.parts = append(p.parts, u)
			continue
		}
		if p != nil {
			p.followed = true
		}
		p = &paste{parts: []telegram.Update{u}}
		latest[authorOf(u)], pastes = p, append(pastes, p)
	}
	return pastes
}

// whole returns the first part, with the text of all.
func (p *paste) whole() telegram.Update {
	var texts []string
	for _, part := range p.parts {
		texts = append(texts, part.Text)
	}
	u := p.parts[0]
	u.Text = joinParts(texts)
	return u
}
