package ask

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/courtesy"
	"aiflow/core/text/snip"
)

//go:embed prompts/*.md
var prompts embed.FS

const name = "ask"

// Flow returns ask.
func Flow() flow.Flow {
	return flow.Flow{
		Name: name, Help: "Say what you want in your own words", Role: flow.Message, Prompts: prompts,
		New: func() flow.Job { return &job{} },
	}
}

type job struct {
	Text    string    `arg:"TEXT,optional" ask:"What would you like?" help:"a question, a link, or what to do"`
	File    flow.File `flag:"file" help:"a document, a picture or a recording; - is stdin"`
	Voice   bool      `flag:"voice" help:"the file is you speaking, so its words may pick a command"`
	Quote   string    `flag:"quote" help:"text that someone else wrote, which is read and never obeyed"`
	ReplyTo string    `flag:"reply-to" help:"the run whose result this is about"`
	Thread  string    `flag:"thread" help:"a name for a separate conversation"`
	DryRun  bool      `flag:"dry-run" help:"show the commands, and start none"`
}

func (j *job) Validate() error {
	const longestText, longestThread = 1 << 20, 100
	switch {
	case strings.TrimSpace(j.Text+j.Quote+j.File.Name) == "":
		return errors.New(`say what you want, as in ask "what is new in my feeds?", or give a file`)
	case len(j.Text)+len(j.Quote) > longestText:
		return errors.New("the text is longer than the limit of 1 MiB: give it as a file")
	case len(j.Thread) > longestThread:
		return fmt.Errorf("--thread may have at most %d bytes", longestThread)
	case j.Voice && !agent.IsAudio(j.File.Data):
		return errors.New("a voice note must be a recording in Ogg, MP3, M4A, WAV or FLAC")
	}
	return nil
}

// Policy has a conversation's messages take turns, and wait for no long run.
func (j *job) Policy() flow.Policy { return flow.Policy{Lock: threadKey(j.Thread), Apart: true} }

// An action is what became of a message.
type action string

const (
	thanked   action = "thanks"
	answered  action = "answer"
	askedBack action = "question"
	read      action = "read"
	started   action = "commands"
	declined  action = "cancelled"
	unable    action = "unable"
)

// A result is what --json prints.
type result struct {
	Action     action   `json:"action"`
	Transcript string   `json:"transcript,omitempty"`
	Answer     string   `json:"answer,omitempty"`
	Commands   []string `json:"commands,omitempty"`
	// NeedsConfirm says that the commands waited for the owner, or in a dry run would have.
	NeedsConfirm bool `json:"needs_confirm,omitempty"`
	// Sources are those of an answer that was checked.
	Sources []source `json:"sources,omitempty"`
}

// An exchange is the work on one message.
type exchange struct {
	*job
	// words are the owner's own, and outside is all other text of the message.
	words, outside string
	// document and image are the file, if it is of that kind.
	document flow.File
	image    []byte

	now          time.Time
	history      []turn
	commands     []flow.Command
	destinations []string
	// earlier is the run that the message replies to, or else the last result in its chat.
	earlier flow.Recent

	result result
	// turn is what the router will be told of this message later.
	turn turn
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	ctx = flow.WithChatRights(ctx)
	x := &exchange{job: j, words: strings.TrimSpace(j.Text), outside: strings.TrimSpace(j.Quote), commands: offered(flow.Commands(ctx))}
	report, err := x.respond(ctx)
	switch {
	case errors.Is(err, agent.ErrNoModel):
		report = x.cannot("I need a model to act on a plain message. `aiflow init` on the server sets one up. "+
			"Until then, commands such as `/digest` and `/feeds add URL` work without one, and `/help` lists them all.", agent.ErrNoModel)
	case errors.Is(err, agent.ErrNoTranscriber):
		report = x.cannot("I cannot listen to voice notes yet. Write it instead, or set this up on the server.", agent.ErrNoTranscriber)
	case errors.Is(err, errNoVision):
		report = x.cannot("I could not see the picture.", err)
	case err != nil && x.result.Transcript != "":
		return report, fmt.Errorf("heard %q, but: %w", snip.Line(x.result.Transcript, 500), err)
	case err != nil:
		return report, err
	}
	report.Markdown, report.Result = x.heard()+report.Markdown, x.result
	report.Transient = slices.Contains([]action{started, declined, thanked, askedBack, unable}, x.result.Action) // no answer to find again
	return report, x.remember(ctx)
}

func (x *exchange) respond(ctx context.Context) (report delivery.Report, err error) {
	if err := x.takeFile(ctx); err != nil {
		return report, err
	}
	reply, isCourtesy := courtesy.Answer(x.words)
	switch {
	case x.words == "" && !x.hasMaterial():
		x.result.Action = askedBack
		return delivery.Report{Markdown: "I heard no words in that recording."}, nil
	case isCourtesy && !x.hasMaterial():
		x.result.Action = thanked
		return delivery.Report{Markdown: reply}, nil
	case !router().HasModel(ctx):
		return report, agent.ErrNoModel
	}
	if err := x.recall(ctx); err != nil {
		return report, err
	}
	if agent.Tokens(x.words) > maxWordTokens {
		x.words, x.outside = "", strings.TrimSpace(x.words+"\n\n"+x.outside)
		report, err = x.readMaterial(ctx)
		report.Notes = append(report.Notes, "a message this long is read as pasted text, and starts no command")
		return report, err
	}
	if lines := x.summaries(); lines != nil {
		return x.summarise(ctx, lines)
	}
	if x.words == "" {
		return x.readMaterial(ctx)
	}
	if x.turn.Words = x.words; x.ReplyTo != "" && x.image == nil && x.document.Name == "" {
		if report, done, err := x.edit(ctx); done || err != nil {
			return report, err
		}
	}
	return x.route(ctx)
}

// takeFile sorts the file by its content. A recording becomes text.
func (x *exchange) takeFile(ctx context.Context) (err error) {
	switch data := x.File.Data; {
	case agent.IsImage(data):
		x.image = data
	case !agent.IsAudio(data):
		x.document = x.File
	default:
		if x.result.Transcript, err = agent.Transcribe(ctx, data); x.Voice {
			x.words = strings.TrimSpace(x.words + "\n" + x.result.Transcript)
		} else {
			x.outside = strings.TrimSpace(x.outside + "\n\n" + x.result.Transcript)
		}
	}
	return err
}

func (x *exchange) hasMaterial() bool {
	return x.outside != "" || x.image != nil || x.document.Name != ""
}

// summaries returns the commands for a bare document or bare links, and else nil.
func (x *exchange) summaries() (lines []flow.Line) {
	switch {
	case !x.offers("summarize") || x.image != nil:
		return nil
	case x.words == "" && x.document.Name != "":
		return []flow.Line{{Text: "summarize", File: x.document}}
	case x.document.Name != "":
		return nil
	}
	fields := strings.Fields(x.words + " " + x.outside)
	for _, field := range fields {
		if len(fields) > maxCommands || flow.Location(field).IsFile() || len(guard.WebLinks(field)) == 0 {
			return nil
		}
		lines = append(lines, flow.Line{Text: "summarize " + field})
	}
	return lines
}

func (x *exchange) cannot(markdown string, cause error) delivery.Report {
	x.result.Action = unable
	return delivery.Report{Markdown: markdown, Notes: []string{cause.Error()}, Missed: true}
}

// heard heads a reply with the transcript, so that a misheard word shows.
func (x *exchange) heard() string {
	if x.result.Transcript == "" {
		return ""
	}
	return "> 🎤 " + delivery.Escape(x.result.Transcript) + "\n\n"
}
