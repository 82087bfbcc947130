package provider

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

// The servers that run models on the owner's own hardware.
const (
	ollamaServer   = "Ollama"
	llamaServer    = "llama.cpp"
	lmStudioServer = "LM Studio"
	vllmServer     = "vLLM"
)

const (
	maxProbeBytes = 4 << 20
	// loadTimeout bounds a wait that the first request would otherwise have had.
	loadTimeout = 5 * time.Minute
)

var errServerFault = errors.New("the server answered with an error")

// A listedModel is an entry of /v1/models, or of LM Studio's own list.
type listedModel struct {
	ID      string `json:"id"`
	OwnedBy string `json:"owned_by"`
	// MaxModelLen is vLLM's, and the other two are LM Studio's.
	MaxModelLen   int    `json:"max_model_len"`
	State         string `json:"state"`
	LoadedContext int    `json:"loaded_context_length"`
}

type modelList struct {
	Data []listedModel `json:"data"`
}

// entry returns the model of this id. Failing that it returns the first, if all have one
// owner: llama.cpp and LM Studio answer to any id.
func (l modelList) entry(id string) listedModel {
	if i := slices.IndexFunc(l.Data, func(m listedModel) bool { return m.ID == id }); i >= 0 {
		return l.Data[i]
	}
	if len(l.Data) == 0 || slices.ContainsFunc(l.Data, func(m listedModel) bool { return m.OwnedBy != l.Data[0].OwnedBy }) {
		return listedModel{}
	}
	return l.Data[0]
}

// inspect starts from the list of models, which all four servers have, and asks on only
// where that leaves one of them possible. Its error says that the server gave no verdict.
func (e *endpoint) inspect(ctx context.Context, id string) (probeResult, error) {
	if private, err := isPrivate(ctx, e.host); !private {
		return probeResult{}, err
	}
	var list modelList
	if ok, err := e.query(ctx, "/v1/models", nil, &list); !ok {
		return probeResult{}, err
	}
	switch entry := list.entry(id); entry.OwnedBy {
	case "openai": // LiteLLM, and most other gateways
		return probeResult{}, nil
	case "vllm":
		if entry.MaxModelLen == 0 {
			return probeResult{}, nil
		}
		return probeResult{server: vllmServer, context: entry.MaxModelLen}, nil
	case "llamacpp":
		return e.inspectLlama(ctx, id)
	case "organization_owner":
		return e.inspectLMStudio(ctx, id)
	}
	return e.inspectOllama(ctx, id) // whose owners are its users' names
}

func (e *endpoint) inspectLlama(ctx context.Context, id string) (probeResult, error) {
	var props struct {
		Settings *struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
	}
	if _, err := e.query(ctx, "/props", nil, &props); props.Settings == nil {
		return probeResult{}, err
	}
	if props.Settings.Context == 0 {
		// As a router of several models, it knows the context of those that are loaded.
		_, _ = e.query(ctx, "/props?autoload=false&model="+url.QueryEscape(id), nil, &props)
	}
	if props.Settings == nil || props.Settings.Context == 0 {
		return probeResult{server: llamaServer, partial: true}, nil
	}
	return probeResult{server: llamaServer, context: props.Settings.Context}, nil
}

func (e *endpoint) inspectLMStudio(ctx context.Context, id string) (probeResult, error) {
	var list modelList
	_, err := e.query(ctx, "/api/v0/models", nil, &list)
	if !slices.ContainsFunc(list.Data, func(m listedModel) bool { return m.State != "" }) {
		return probeResult{}, err
	}
	if !slices.ContainsFunc(list.Data, func(m listedModel) bool { return m.ID == id }) {
		list.Data = slices.DeleteFunc(list.Data, func(m listedModel) bool { return m.LoadedContext == 0 })
	}
	tokens := list.entry(id).LoadedContext
	return probeResult{server: lmStudioServer, context: tokens, partial: tokens == 0}, nil
}

type ollamaModel struct {
	Model string `json:"model"`
}

func (e *endpoint) inspectOllama(ctx context.Context, id string) (probeResult, error) {
	var about struct {
		Version string `json:"version"`
	}
	if _, err := e.query(ctx, "/api/version", nil, &about); about.Version == "" || strings.HasSuffix(id, ":cloud") || strings.HasSuffix(id, "-cloud") {
		return probeResult{}, err
	}
	var shown struct {
		RemoteHost string `json:"remote_host"`
		Parameters string `json:"parameters"`
		Details    struct {
			Format string `json:"format"`
		} `json:"details"`
	}
	switch ok, err := e.query(ctx, "/api/show", &ollamaModel{id}, &shown); {
	case err != nil:
		return probeResult{}, err
	case !ok && e.is(Ollama):
		// It has not been pulled, and the request will say so.
		return probeResult{server: ollamaServer, partial: true}, nil
	case shown.RemoteHost != "" || shown.Details.Format == "":
		return probeResult{partial: !ok}, nil
	}
	return probeResult{server: ollamaServer, sampling: ollamaSampling(shown.Parameters)}, nil
}

// measureOllama returns the context that a request will get, or zero. It has the model
// loaded first, as that request would: another client may have loaded it with a larger
// context, which Ollama gives up again for a request to /v1.
func (e *endpoint) measureOllama(ctx context.Context, id string) int {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	if ok, _ := e.query(ctx, "/api/generate", &ollamaModel{id}, &struct{}{}); !ok {
		return 0
	}
	var running struct {
		Models []struct {
			Name    string `json:"name"`
			Context int    `json:"context_length"`
		} `json:"models"`
	}
	_, _ = e.query(ctx, "/api/ps", nil, &running) // a failure leaves the list empty
	for _, m := range running.Models {
		// A copy of a model runs under the name by which it was first loaded.
		if strings.EqualFold(m.Name, id) || strings.EqualFold(m.Name, id+":latest") || len(running.Models) == 1 {
			return m.Context
		}
	}
	return 0
}

// query gets a path, or posts to it, and says whether the reply was JSON that fits into.
// A server that lacks the path is no error.
func (e *endpoint) query(ctx context.Context, path string, post *ollamaModel, into any) (bool, error) {
	method, body := http.MethodGet, []byte(nil)
	if post != nil {
		method = http.MethodPost
		body, _ = json.Marshal(post) // a string always encodes
	}
	req, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(e.BaseURL, "/v1")+path, bytes.NewReader(body))
	if err != nil {
		return false, err
	}
	req.Header.Set("User-Agent", "aiflow")
	req.Header.Set("Content-Type", "application/json")
	if e.APIKey != "" {
		req.Header.Set("Authorization", "Bearer "+e.APIKey)
	}
	res, err := e.client.Do(req)
	if err != nil {
		return false, err
	}
	defer res.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(res.Body, maxProbeBytes)); err != nil {
		return false, err
	}
	if res.StatusCode >= http.StatusInternalServerError && res.StatusCode != http.StatusNotImplemented {
		return false, errServerFault
	}
	return res.StatusCode == http.StatusOK && json.Unmarshal(body, into) == nil, nil
}

func isIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

// isPrivate says whether a host is off the internet. A vLLM that is on it is someone's paid service.
func isPrivate(ctx context.Context, host string) (bool, error) {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	tailnet := netip.MustParsePrefix("100.64.0.0/10")
	return err == nil && !slices.ContainsFunc(addresses, func(a netip.Addr) bool {
		a = a.Unmap()
		return !a.IsLoopback() && !a.IsPrivate() && !a.IsLinkLocalUnicast() && !a.IsUnspecified() && !tailnet.Contains(a)
	}), err
}
