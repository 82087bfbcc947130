package kit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
)

const (
	// maxReply holds the largest diff that is read, as JSON.
	maxReply  = 2 * git.MaxBytes
	mostPages = 200
)

// An API is a site that takes and gives JSON, for a forge that has no small library.
type API struct {
	Site
	// URLVariable names the setting of the site's URL.
	URLVariable string
	// Root is the API's path below the site, and PageSize the query for its largest page.
	Root, PageSize string
	// Infix stands between a repository's address and a pull request's number.
	Infix string
}

var numbered = lazy.Regexp(`^((?i:https?://))?([\w.:-]+)((?:/[\w.-]+){2,}?)(/pulls/|/-/merge_requests/)(\d{1,9})(?:[/?#.]\S*)?$`)

// Locate is as in forge.Forge, given that forge's Repository.
func (a API) Locate(address string, repository func(string) (forge.Repository, bool)) (*forge.PullRequest, error) {
	m := numbered().FindStringSubmatch(address)
	if m == nil || m[4] != a.Infix || m[1] == "" && !strings.Contains(m[2], ".") {
		return nil, nil
	}
	// Whatever the scheme, the token goes only to the configured one.
	scheme, _, _ := strings.Cut(a.URL, "://")
	repo, ok := repository(scheme + "://" + m[2] + m[3])
	if !ok {
		return nil, fmt.Errorf("that pull request is on %s, but aiflow's %s is %s: set %s to that server's home page, as in %s, and %s to a token for it",
			m[2], a.Name, cmp.Or(a.URL, "not set"), a.URLVariable, cmp.Or(m[1], "https://")+m[2], a.TokenVariable)
	}
	number, err := strconv.Atoi(m[5])
	return new(a.Pull(repo, a.Infix, number)), err
}

// Do sends in as JSON unless it is nil, and reads the reply into out unless that is nil.
// A *string gets the reply as it is. One that is too large is git.ErrTooLarge.
func (a API) Do(ctx context.Context, method, path string, in, out any) error {
	_, err := a.do(ctx, method, path, in, out)
	return err
}

// Get is Do for a read.
func (a API) Get(ctx context.Context, path string, out any) error {
	return a.Do(ctx, http.MethodGet, path, nil, out)
}

func (a API) do(ctx context.Context, method, path string, in, out any) (header http.Header, err error) {
	var sent, got []byte
	if in != nil {
		if sent, err = json.Marshal(in); err != nil {
			return nil, err
		}
	}
	err = a.Call(ctx, func() (*http.Response, error) {
		request, err := http.NewRequestWithContext(ctx, method, a.URL+a.Root+path, bytes.NewReader(sent))
		if err != nil {
			return nil, err
		}
		request.Header.Set("User-Agent", "aiflow")
		if in != nil {
			request.Header.Set("Content-Type", "application/json")
		}
		if a.Secret != "" {
			request.Header.Set("Authorization", "Bearer "+a.Secret)
		}
		response, err := Client().Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		if got, err = io.ReadAll(io.LimitReader(response.Body, maxReply+1)); err != nil {
			return nil, err
		}
		if header = response.Header; response.StatusCode/100 != 2 {
			said := gjson.GetManyBytes(got, "message", "error_description", "error")
			return response, errors.New(snip.Line(cmp.Or(said[0].String(), said[1].String(), said[2].String()), 300))
		}
		return response, nil
	})
	switch text, isText := out.(*string); {
	case err != nil || out == nil:
	case len(got) > maxReply:
		err = git.ErrTooLarge
	case isText:
		*text = string(got)
	default:
		if err = json.Unmarshal(got, out); err != nil {
			err = fmt.Errorf("%s does not answer as %s's API does (%w): check %s", a.URL, a.Name, err, a.URLVariable)
		}
	}
	return header, err
}

// List reads all pages. A short one need not be the last, since a server hides items after it has counted them.
func List[T any](ctx context.Context, a API, path string) (all []T, err error) {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	for page := 1; page <= mostPages; page++ {
		var items []T
		header, err := a.do(ctx, http.MethodGet, fmt.Sprint(path, separator, a.PageSize, "&page=", page), nil, &items)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		total, _ := strconv.Atoi(header.Get("X-Total-Count"))
		if header.Get("X-Next-Page") == "" && (len(items) == 0 || len(all) >= total) {
			return all, nil
		}
	}
	return nil, fmt.Errorf("%s lists more than %d pages", a.Name, mostPages)
}

// A Text is the request that writes a comment.
type Text struct {
	Body string `json:"body"`
}

// Me returns the id of the token's account.
func (a API) Me(ctx context.Context) (int64, error) {
	if err := a.NeedToken(); err != nil {
		return 0, err
	}
	var me struct{ ID int64 }
	err := a.Get(ctx, "/user", &me)
	return me.ID, err
}
