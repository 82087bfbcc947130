package runner

import (
	"cmp"
	"encoding/json"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
	"aiflow/core/text/snip"
)

// A Request asks for a run. Its Invocation was parsed with the caller's rights, and the run keeps them.
type Request struct {
	*command.Invocation
	Origin store.Origin
	// Actor names the caller in the audit log.
	Actor string
	// Chat, if set, gets the run's messages, in place of the chat of its flow's Policy or the owner's.
	Chat channel.Address
	// To, if set, names the destination for its result, unless its own flag does.
	To string
	// NoSend says that nothing is sent.
	NoSend bool
	// ID, if set, is the run's, for a caller that has recorded it already.
	ID string
	// Schedule names the job that is due, if any.
	Schedule string
	// Owner, if set, is the process that will work on the run. Otherwise a daemon takes it.
	Owner string
}

// Submit queues a run. The shell, chat, HTTP, schedules and flows all start theirs here.
func (s *Services) Submit(tx *store.Tx, req Request) (store.Run, error) {
	inputs, files, err := req.Inputs()
	if err != nil {
		return store.Run{}, err
	}
	// Other secrets stay until the run is done, since it may need them.
	for name, data := range files {
		files[name] = []byte(s.Config.Secrets().Own(string(data)))
	}
	options := req.Options
	options.Scheduled = options.Scheduled || req.Origin == store.FromSchedule
	// A button's arguments are a flow's own, but whoever pressed it is off the host.
	options.Remote = options.Remote || req.Origin != store.FromShell && req.Origin != store.FromSchedule
	var chat channel.Address
	chat, options.To = s.route(req)
	options.NoSend = req.NoSend
	encoded, err := json.Marshal(options)
	if err != nil {
		return store.Run{}, err
	}
	run := store.Run{
		ID: cmp.Or(req.ID, store.NewID()), Flow: req.Command.Name, Command: snip.Start(s.Config.MaskCommand(req.Line), 2000),
		Inputs: s.Config.Secrets().Own(inputs), Files: files, Options: string(encoded), Instant: !req.Command.Queued(), Lock: lockName(req.Invocation),
		Origin: req.Origin, Actor: req.Actor, Schedule: req.Schedule, Chat: chat,
		Status: store.Queued, Owner: req.Owner, Created: store.Now(),
	}
	return run, tx.AddRun(run)
}

// route returns where a run's messages go, and the destination that gets its result instead, if any.
// So a question or a failure goes to a chat, which has buttons, wherever there is one.
func (s *Services) route(req Request) (chat channel.Address, to string) {
	policy, answeredInPlace := req.Policy(), req.Origin == store.FromShell || req.Origin == store.FromHTTP
	to = cmp.Or(req.Options.To, req.To)
	if req.NoSend || answeredInPlace && to == "" && (policy.NoSend || !req.Command.Queued()) {
		return channel.Address{}, ""
	}
	if req.Chat.IsZero() {
		to = cmp.Or(to, policy.To)
	}
	chat = cmp.Or(req.Chat, s.Channels.Reachable(s.Channels.Chat(policy.Chat)))
	if chat.IsZero() && (policy.Chat == 0 || s.OwnerChat().IsDestination()) {
		chat = s.OwnerChat()
	}
	switch {
	case to != "" && (chat.IsZero() || chat.IsDestination()):
		return channel.Destination(to), to
	case chat.IsDestination() && req.Chat.IsZero() && answeredInPlace && !req.Options.Scheduled:
		return channel.Address{}, "" // others may read a destination, so a run by hand goes there only on request
	}
	return chat, to
}

func lockName(in *command.Invocation) string {
	if lock := in.Policy().Lock; lock != "" {
		return "flow-" + in.Command.Family + "-" + lock
	}
	return ""
}

// ActorOf is the Actor of the runs that a run has queued.
func ActorOf(run string) string { return "run " + run }

// QueuedRun is the action in a run's audit log whose detail is the id of a run that it has queued.
const QueuedRun = "queued run"

// submitQueued starts what a run has asked for with flow.Queue, if it is done. A shell goes on with those itself.
func (s *Services) submitQueued(tx *store.Tx, by store.Run, owner string, queued []*command.Invocation) (err error) {
	if by.Origin != store.FromShell {
		owner = ""
	}
	for _, in := range queued {
		if err == nil && by.Status == store.Done {
			parent := history.Options(by)
			var run store.Run
			req := Request{
				Invocation: in, Origin: by.Origin, Actor: ActorOf(by.ID), Owner: owner,
				Chat: by.Chat, To: parent.To, NoSend: by.Chat.IsZero() && (parent.NoSend || in.Options.To == ""),
			}
			if by.Origin == store.FromShell && !parent.NoSend && in.Policy().To != "" { // as if it had been typed
				req.Chat, req.NoSend = channel.Address{}, false
			}
			run, err = s.Submit(tx, req)
			err = cmp.Or(err, tx.Audit(by.ID, "aiflow", QueuedRun, run.ID))
		}
	}
	return err
}
