package forge

import (
	"crypto/sha256"
	"encoding/hex"
)

// MarkOf is what a forge is told of a fingerprint or a key. Posted comments hold it, so it never changes.
func MarkOf(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:12])
}

// A Thread is a Comment on lines, with the replies to it.
type Thread struct {
	// ID means something only to its forge.
	ID string
	// Mark is the MarkOf the comment's Fingerprint.
	Mark string
	// Outdated says that the lines have changed since. It is false where the forge does not tell.
	Resolved, Outdated bool
	// Messages are oldest first, starting with the comment. They have no markers.
	Messages []Message
}

// A Message is one comment of a thread.
type Message struct {
	ID, Author, Body string
	// Own says that aiflow wrote it. The account alone does not tell, since the token may be a maintainer's.
	Own bool
	// Key is the MarkOf the key that Reply was given.
	Key string
}
