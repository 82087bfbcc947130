package crash

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"sync"
	"testing"

	"aiflow/core/flowtest"
)

// Commands name one destination, and a schedule the other.
const commandHook, scheduleHook = "pager", "wire"

// A webhook is the server of every destination, which the last word of the path names.
type webhook struct {
	url string

	mu    sync.Mutex
	posts map[string][]flowtest.TelegramMessage
}

func newWebhook(t *testing.T) *webhook {
	w := &webhook{posts: map[string][]flowtest.TelegramMessage{}}
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)
	w.url = server.URL
	return w
}

var address = regexp.MustCompile(`http://[\w.:/-]*\w`)

func (w *webhook) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // the relay has read all of it
	name := path.Base(r.URL.Path)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.posts[name] = append(w.posts[name], flowtest.TelegramMessage{Text: string(body), Links: address.FindAllString(string(body), -1)})
}

// received returns a destination's posts in the form of Telegram's messages, so that one check serves both.
func (w *webhook) received(name string) []flowtest.TelegramMessage {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.posts[name])
}
