package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	e2bDomain = "e2b.app"
	// envdPort is that of envd, E2B's agent in every machine.
	envdPort = "49983"
	// e2bCallTime bounds a call that moves no files and runs no command.
	e2bCallTime = time.Minute
)

// An e2bClient makes and deletes E2B's machines, which E2B calls sandboxes.
type e2bClient struct {
	http            *http.Client
	api, proxy, key string
}

// An e2bMachine is one virtual machine.
type e2bMachine struct {
	client *e2bClient
	ID     string `json:"sandboxID"`
	Token  string `json:"envdAccessToken"`
	Domain string `json:"domain"`
}

type e2bOrder struct {
	Template string      `json:"templateID"`
	Seconds  int         `json:"timeout"`
	Internet *bool       `json:"allow_internet_access,omitempty"`
	Network  *e2bNetwork `json:"network,omitempty"`
}

type e2bNetwork struct {
	Public bool     `json:"allowPublicTraffic"`
	Allow  []string `json:"allowOut,omitempty"`
	Deny   []string `json:"denyOut"`
}

// create starts a machine that can reach only the given hosts. E2B deletes it when its life is over.
func (c *e2bClient) create(ctx context.Context, template string, life time.Duration, hosts []string) (*e2bMachine, error) {
	order := e2bOrder{Template: template, Seconds: int(life.Seconds()),
		Network: &e2bNetwork{Allow: hosts, Deny: []string{"0.0.0.0/0"}}}
	if len(hosts) == 0 {
		order.Internet = new(false)
	}
	body, err := json.Marshal(order)
	if err != nil {
		return nil, err
	}
	// To hang up now would leave a machine whose id nobody knows.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), e2bCallTime)
	defer cancel()
	reply, err := c.send(ctx, http.MethodPost, c.api+"/v2/sandboxes", bytes.NewReader(body),
		http.Header{"X-Api-Key": {c.key}, "Content-Type": {"application/json"}})
	if err != nil {
		return nil, err
	}
	defer reply.Close()
	m := &e2bMachine{client: c}
	if err := json.NewDecoder(io.LimitReader(reply, 1<<20)).Decode(m); err != nil || m.ID == "" {
		return nil, errors.New("the reply has no sandbox id: check sandbox.e2b_url")
	}
	return m, nil
}

// delete works even after ctx has ended.
func (m *e2bMachine) delete(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), e2bCallTime)
	defer cancel()
	reply, err := m.client.send(ctx, http.MethodDelete, m.client.api+"/sandboxes/"+url.PathEscape(m.ID), nil, http.Header{"X-Api-Key": {m.client.key}})
	if refusal, ok := errors.AsType[*e2bRefusal](err); ok && refusal.status == http.StatusNotFound {
		return nil
	} else if err != nil {
		return err
	}
	return reply.Close()
}

// upload makes a file of what write writes, without holding it in memory.
func (m *e2bMachine) upload(ctx context.Context, path string, write func(io.Writer) error) error {
	body, pipe := io.Pipe()
	form := multipart.NewWriter(pipe)
	written := make(chan struct{})
	go func() {
		defer close(written)
		file, err := form.CreateFormFile("file", "file")
		if err == nil {
			err = cmp.Or(write(file), form.Close())
		}
		pipe.CloseWithError(err)
	}()
	reply, err := m.send(ctx, http.MethodPost, e2bFile(path), body, http.Header{"Content-Type": {form.FormDataContentType()}})
	body.Close()
	<-written
	if err != nil {
		return err
	}
	return reply.Close()
}

func (m *e2bMachine) download(ctx context.Context, path string) (io.ReadCloser, error) {
	return m.send(ctx, http.MethodGet, e2bFile(path), nil, http.Header{})
}

func e2bFile(path string) string {
	return "/files?" + url.Values{"path": {path}, "username": {"root"}}.Encode()
}

// send calls envd, which gets the machine's token and never the key.
func (m *e2bMachine) send(ctx context.Context, method, path string, body io.Reader, header http.Header) (io.ReadCloser, error) {
	header.Set("X-Access-Token", m.Token)
	header.Set("E2b-Sandbox-Id", m.ID)
	header.Set("E2b-Sandbox-Port", envdPort)
	base := cmp.Or(m.client.proxy, "https://"+envdPort+"-"+m.ID+"."+cmp.Or(m.Domain, e2bDomain))
	return m.client.send(ctx, method, base+path, body, header)
}

func (c *e2bClient) send(ctx context.Context, method, address string, body io.Reader, header http.Header) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return nil, err
	}
	req.Header = header
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode/100 == 2 {
		return resp.Body, nil
	}
	defer resp.Body.Close()
	var reply struct{ Message string }
	_ = json.NewDecoder(io.LimitReader(resp.Body, 4<<10)).Decode(&reply) // the status alone will do
	return nil, &e2bRefusal{resp.StatusCode, strings.ReplaceAll(reply.Message, c.key, "[key]")}
}

// An e2bRefusal is a reply that is no success.
type e2bRefusal struct {
	status  int
	message string
}

func (e *e2bRefusal) Error() string {
	text := fmt.Sprintf("E2B answered %d", e.status)
	if e.message != "" {
		text += fmt.Sprintf(" (%q)", e.message)
	}
	switch e.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return text + ": check E2B_API_KEY"
	case http.StatusTooManyRequests:
		return text + ": the account runs too many sandboxes at once; wait, or end some in E2B's dashboard"
	case http.StatusBadGateway:
		return text + ": the sandbox is gone, or E2B is down; try again"
	case http.StatusInsufficientStorage:
		return text + ": the sandbox's disk is full; make the repository smaller, or use a plan with more disk"
	}
	return text
}
