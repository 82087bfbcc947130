package child

import (
	"fmt"
	"strings"
	"sync"
)

// An Output keeps the first Head bytes and the last Tail bytes of what a program prints.
// It is safe for concurrent use.
type Output struct {
	Head, Tail int

	mu         sync.Mutex
	head, tail []byte
	total      int64
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	n := min(len(p), o.Head-len(o.head))
	o.head, o.tail, o.total = append(o.head, p[:n]...), append(o.tail, p[n:]...), o.total+int64(len(p))
	if len(o.tail) > 2*o.Tail {
		o.tail = append(o.tail[:0], o.tail[len(o.tail)-o.Tail:]...)
	}
	return len(p), nil
}

// Total counts all the bytes that were written.
func (o *Output) Total() int64 {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.total
}

// String is valid UTF-8. If both ends are kept, a line between them says how much was left out.
func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	tail := o.tail[max(0, len(o.tail)-o.Tail):]
	var gap string
	if cut := o.total - int64(len(o.head)+len(tail)); cut > 0 && o.Head > 0 && o.Tail > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", cut)
	}
	return strings.ToValidUTF8(string(o.head)+gap+string(tail), "\uFFFD")
}
