package forge

// The events with which a review is posted.
const (
	EventComment        = "COMMENT"
	EventRequestChanges = "REQUEST_CHANGES"
)

// A Comment is about lines of the new side.
type Comment struct {
	Path string
	// Line is the last line, and StartLine the first if there are several.
	Line, StartLine int
	// Body is Markdown. Pass outside text through Text. A fence of the language
	// "suggestion" replaces the lines, and becomes plain code where it cannot be applied.
	Body string
	// Fingerprint, if set, keeps the comment from being made twice on a pull request.
	Fingerprint string
	// Aliases are other fingerprints under which it may have been posted.
	Aliases []string
}

// A Review is what Post writes.
type Review struct {
	// Body is Markdown, and Event is EventComment unless set.
	Body, Event string
	Comments    []Comment
	// Key, if set, keeps its comments that have no Fingerprint from being made twice.
	Key string
}

// Posted says what became of a review.
type Posted struct {
	URL string
	// Each comment is counted once: it is on its line, in the review's body, was
	// there before, or found no room in the body.
	Inline, InBody, Known, Omitted int
	// Already says that nothing was written: no comment was new, and no request for changes was lacking.
	Already bool
	// Event is EventComment where the forge does not let this account give a verdict.
	Event string
}
