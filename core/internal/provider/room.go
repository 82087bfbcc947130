package provider

import (
	"regexp"
	"strconv"
	"sync"
)

const (
	// mostOutput is the largest cap that any model takes.
	mostOutput = 128_000
	// presumedOutput is the most that is remembered of a need that no finished reply has shown.
	presumedOutput = 24_000
	// leastOutput is the lowest cap to which a server's limit may push a request.
	leastOutput = 256
)

// A Room is what has been learned of a model's output, in tokens. Zero means not known.
type Room struct {
	// Needed is the cap to start with, since it was cut off at a lower one while it reasoned.
	Needed int `json:"needed,omitempty"`
	// Reasoned is about the longest reply in which it reasoned.
	Reasoned int `json:"reasoned,omitempty"`
	// Uncapped is the most that it has reasoned in a reply that went past its cap.
	Uncapped int `json:"uncapped,omitempty"`
	// MaxOutput is the highest cap that its server takes, and MaxRequest the same for prompt and cap together.
	MaxOutput  int `json:"max_output,omitempty"`
	MaxRequest int `json:"max_request,omitempty"`
}

// A Memory keeps Rooms beyond the process. A failure of its own only loses what was learned.
type Memory interface {
	Recall(key string) Room
	Remember(key string, room Room)
}

// outputCap is the cap to ask for. It starts modest, since all of it is reserved, and is
// charged if the process dies.
func (q *modelCall) outputCap(room Room) int {
	if !q.Request.converses() {
		return q.Request.MaxOutput
	}
	output := max(q.Request.MaxOutput, q.Request.Effort.output(), room.Needed)
	if q.thinking {
		output = max(output, min(3*q.cutAt, mostOutput))
	}
	if room.MaxOutput > 0 {
		output = min(output, room.MaxOutput)
	}
	switch {
	case q.ceiling > 0:
		return min(output, q.ceiling)
	case room.MaxRequest > 0:
		// The estimate errs high, so only the server may say that there is no room.
		return min(output, max((room.MaxRequest-q.estimate())*19/20, 4*leastOutput))
	}
	return output
}

func (q *modelCall) describe(req fitted, room Room) Attempt {
	a := Attempt{
		Model: q.model, Price: q.router.Price(q.model), ExtraInput: req.extraInput + imageTokens(q.model, req.Request),
		MaxOutput: req.MaxOutput, UsualOutput: room.Reasoned * 5 / 4, ExtraOutput: 2 * room.Uncapped,
	}
	if q.state.server.capOmitsReasoning() {
		a.ExtraOutput = max(a.ExtraOutput, req.MaxOutput)
	}
	if q.cut != nil {
		a.MinOutput, a.UsualOutput = q.cutAt*5/4+1, 2*q.cutAt
	}
	return a
}

// learnFromReply says whether the reply ran out of room that a further request could have.
// sent is the cap that it had, and wanted the one that the budget was asked for.
func (q *modelCall) learnFromReply(reply Reply, used Usage, sent, wanted int) bool {
	// Not every server counts reasoning apart. What the text cannot account for is that.
	shown := Estimate(reply.Message.Text)
	for _, call := range reply.Message.Calls {
		shown += partFrame + Estimate(call.Name+call.Arguments)
	}
	reasoned := used.Output > 0 && max(used.Reasoning, used.Output-shown) > used.Output/4
	// A server that gives no usage is believed if it shows nothing at all.
	filled := reply.Truncated && (used.Output > sent*3/4 || used.Missing && shown == 0)
	if filled {
		used.Output, reasoned = max(used.Output, sent), reasoned || shown == 0
	}
	q.state.updateRoom(q.Memory, func(room *Room) {
		switch {
		case !reasoned:
		case filled:
			room.Needed, room.Reasoned = max(room.Needed, min(3*sent, presumedOutput)), max(room.Reasoned, min(sent, presumedOutput/3))
		case q.thinking:
			room.Needed, room.Reasoned = max(room.Needed, sent), max(room.Reasoned, used.Output)
		case used.Output > max(2000, room.Reasoned*5/4): // each change is a write, so small ones are passed over
			room.Reasoned = used.Output
		}
		if used.Output > sent && used.Reasoning > room.Uncapped {
			room.Uncapped = used.Reasoning
		}
	})
	if !filled || !reasoned && sent == wanted || q.exhausted {
		return false
	}
	q.cut, q.cutAt, q.thinking = &reply, sent, reasoned
	return true
}

var (
	// Groq's limit for a minute, and the context of OpenAI and vLLM.
	requestLimit = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?is)(?:limit|maximum context length is) (\d{3,9})\b(?:.*?requested (?:about )?(\d{3,9}))?`)
	})
	// A name is matched whole, so that the date in it is not taken for a number.
	number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z][\w.-]*|\b(\d{4,9})\b( \(exclusive\))?`) })
)

// learnFromRefusal says whether the server has named a limit that a lower cap would meet.
func (q *modelCall) learnFromRefusal(failure *Error, sent Request) bool {
	said, ceiling := failure.said, 0
	var learned func(*Room)
	switch {
	case !sent.converses(), failure.adapted: // the latter was about the request's form, such as the cap's name
	case failure.Kind == Overflow:
		if found := requestLimit().FindStringSubmatch(said.message); found != nil {
			limit, _ := strconv.Atoi(found[1])
			estimated := estimateRequest(sent)
			prompt := estimated
			if requested, _ := strconv.Atoi(found[2]); requested > max(limit, sent.MaxOutput) {
				prompt = requested - sent.MaxOutput
			}
			// It is kept in terms of our estimate, which lacks what the server adds to a prompt.
			added := max(0, prompt-estimated)
			ceiling, learned = (limit-prompt)*19/20, func(room *Room) { room.MaxRequest = limit - added }
		}
	case failure.Kind == Rejected && said.says("max_tokens", "max_completion_tokens", "max_output_tokens", "maxoutputtokens"):
		// Servers word this in every way, but the limit is always the highest number under ours.
		for _, found := range number().FindAllStringSubmatch(said.message, -1) {
			limit, _ := strconv.Atoi(found[1])
			if found[2] != "" {
				limit--
			}
			if limit < sent.MaxOutput {
				ceiling = max(ceiling, limit)
			}
		}
		learned = func(room *Room) { room.MaxOutput = ceiling }
	}
	// A server that goes on refusing at the limit that it names is not followed down.
	if ceiling < leastOutput || ceiling >= sent.MaxOutput || q.lowered == maxRetries {
		return false
	}
	q.ceiling, q.lowered = ceiling, q.lowered+1
	q.state.updateRoom(q.Memory, learned)
	return true
}
