// Package ask acts on a message that is no command.
//
// Code takes the obvious cases: thanks get a thumb, and a bare link or document goes to summarize.
// Otherwise one call to a router answers, asks back, picks commands from the catalog, or says that
// the message is about outside text, which a reader then gets. A command becomes a run of its own.
//
// # Trust
//
// Only the router can pick a command, and with the rights of chat, even in the shell. It sees:
//
//   - what the owner wrote, or said in a voice note of their own;
//   - the same from the last turns, with what the router itself made of them;
//   - what code says of the rest: that there is a file, or a run of some flow with some id.
//
// It never sees a forward, a quotation, a page, a file or its name, another's recording, or a result
// or title. A message too long for it counts as pasted, and picks no command. The agents that do see
// such text have no tools, and what they write is only shown.
//
// A command waits for Confirm if its job says so, or if it sets a cap or a destination. An instant
// command, which may change a setting, also waits if it would get outside text, or if the router picked it
// in place of one that was refused. The run then asks with flow.Ask, and
// queues the commands in the transaction that ends it, so they start once.
//
// # Replies
//
// A reply to an answer with checked quotes goes first to an editor, who has that answer and those
// quotes. If they are enough, as for "shorter, in German", that is the only call, and its text is
// checked as the first was. Otherwise the router has its turn.
package ask
