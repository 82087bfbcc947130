package browser

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tidwall/gjson"
)

const longestMessage = 16 << 20

var errEnded = errors.New("the browser has ended")

// devtools speaks the Chrome DevTools Protocol, as JSON that ends with a zero byte.
// It handles events only during call and listen, so that their handler needs no lock.
type devtools struct {
	to       io.Writer
	messages chan gjson.Result
	lastID   int64
	// session is the page's, or "" for the browser's own. onEvent takes its events.
	session string
	onEvent func(method string, params gjson.Result)
}

func newDevtools(to io.Writer, from io.Reader) *devtools {
	d := &devtools{to: to, messages: make(chan gjson.Result)}
	go func() {
		defer close(d.messages)
		scanner := bufio.NewScanner(from)
		scanner.Buffer(nil, longestMessage)
		scanner.Split(func(data []byte, _ bool) (int, []byte, error) {
			if end := bytes.IndexByte(data, 0); end >= 0 {
				return end + 1, data[:end], nil
			}
			return 0, nil, nil
		})
		for scanner.Scan() {
			d.messages <- gjson.Parse(scanner.Text())
		}
	}()
	return d
}

// params has those of all the commands in use.
type params struct {
	Accept           bool     `json:"accept,omitempty"`
	BrowserContextID string   `json:"browserContextId,omitempty"`
	Cookies          []cookie `json:"cookies,omitempty"`
	Expression       string   `json:"expression,omitempty"`
	Flatten          bool     `json:"flatten,omitempty"`
	ReturnByValue    bool     `json:"returnByValue,omitempty"`
	Source           string   `json:"source,omitempty"`
	TargetID         string   `json:"targetId,omitempty"`
	URL              string   `json:"url,omitempty"`
	*viewport
	*mouse
}

type mouse struct {
	Type       string  `json:"type"`
	X          float64 `json:"x"`
	Y          float64 `json:"y"`
	Button     string  `json:"button"`
	ClickCount int     `json:"clickCount"`
}

type cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	URL   string `json:"url"`
}

type viewport struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	Scale  int  `json:"deviceScaleFactor"`
	Mobile bool `json:"mobile"`
}

// post sends a command, and does not wait for its result.
func (d *devtools) post(method string, p params) error {
	d.lastID++
	message, err := json.Marshal(struct {
		ID      int64  `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  params `json:"params"`
	}{d.lastID, d.session, method, p})
	if err != nil {
		return err
	}
	if _, err := d.to.Write(append(message, 0)); err != nil {
		return errEnded
	}
	return nil
}

func (d *devtools) call(ctx context.Context, method string, p params) (gjson.Result, error) {
	if err := d.post(method, p); err != nil {
		return gjson.Result{}, err
	}
	for id := d.lastID; ; {
		message, err := d.next(ctx)
		switch {
		case err != nil:
			return gjson.Result{}, err
		case message.Get("id").Int() != id:
		case message.Get("error").Exists():
			return gjson.Result{}, fmt.Errorf("%s: %s", method, message.Get("error.message").Str)
		default:
			return message.Get("result"), nil
		}
	}
}

// listen handles events for a while.
func (d *devtools) listen(ctx context.Context, while time.Duration) error {
	brief, cancel := context.WithTimeout(ctx, while)
	defer cancel()
	for brief.Err() == nil {
		if _, err := d.next(brief); errors.Is(err, errEnded) {
			return err
		}
	}
	return context.Cause(ctx)
}

func (d *devtools) next(ctx context.Context) (gjson.Result, error) {
	select {
	case <-ctx.Done():
		return gjson.Result{}, context.Cause(ctx)
	case message, open := <-d.messages:
		if !open {
			return gjson.Result{}, errEnded
		}
		if method := message.Get("method").Str; method != "" && d.session != "" && message.Get("sessionId").Str == d.session {
			d.onEvent(method, message.Get("params"))
		}
		return message, nil
	}
}
