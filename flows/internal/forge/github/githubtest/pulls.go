package githubtest

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// with calls use for a pull request, under the lock.
func (s *Server) with(number int, use func(*pull)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(s.pulls[strconv.Itoa(number)])
}

// Edit sets what a pull request says of itself.
func (s *Server) Edit(number int, title, body string, draft bool) {
	s.with(number, func(p *pull) { p.title, p.body, p.draft = title, body, draft })
}

// Close takes a pull request off the list of open ones.
func (s *Server) Close(number int) { s.with(number, func(p *pull) { p.closed = true }) }

// AddIssue files one.
func (s *Server) AddIssue(number int, title, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.issues[strconv.Itoa(number)] = object{"number": number, "title": title, "body": body}
}

// AllowWrite lets accounts push. At first only Login may.
func (s *Server) AllowWrite(logins ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writers = append(s.writers, logins...)
}

func (s *Server) issue(w http.ResponseWriter, r *http.Request, _ *pull) {
	if issue, ok := s.issues[r.PathValue("issue")]; ok {
		reply(w, http.StatusOK, issue)
	} else {
		refuse(w, http.StatusNotFound, "Not Found")
	}
}

func (s *Server) permission(w http.ResponseWriter, r *http.Request, _ *pull) {
	switch login := r.PathValue("login"); {
	case slices.Contains(s.writers, login):
		reply(w, http.StatusOK, object{"permission": "write", "user": account(login)})
	case slices.ContainsFunc(slices.Collect(maps.Values(s.pulls)), func(p *pull) bool { return p.author == login }):
		reply(w, http.StatusOK, object{"permission": "read", "user": account(login)})
	default:
		refuse(w, http.StatusNotFound, login+" is not a user")
	}
}

func (s *Server) address(p *pull) string { return fmt.Sprint(s.URL, "/acme/app/pull/", p.number) }

func (s *Server) listed(p *pull) object {
	return object{
		"number": p.number, "title": p.title, "body": p.body, "draft": p.draft, "html_url": s.address(p), "user": account(p.author),
		"state": map[bool]string{false: "open", true: "closed"}[p.closed],
		"head":  object{"sha": p.head}, "base": object{"sha": p.base, "ref": "main", "repo": object{"clone_url": s.CloneURL}},
	}
}

// list gives the open pull requests, newest first. Only a proposal has a branch to be found by.
func (s *Server) list(w http.ResponseWriter, r *http.Request, _ *pull) {
	if r.FormValue("head") != "" {
		s.listProposals(w, r)
		return
	}
	var items []object
	for _, p := range slices.SortedFunc(maps.Values(s.pulls), func(a, b *pull) int { return b.number - a.number }) {
		if !p.closed {
			items = append(items, s.listed(p))
		}
	}
	page(w, r, items)
}

func (s *Server) describe(w http.ResponseWriter, r *http.Request, p *pull) {
	switch {
	case !strings.Contains(r.Header.Get("Accept"), "diff"):
		whole := s.listed(p)
		whole["changed_files"] = len(s.changed(p))
		reply(w, http.StatusOK, whole)
	case s.faults.NoDiff:
		refuse(w, http.StatusNotAcceptable, "Sorry, the diff exceeded the maximum number of files (300)")
	default:
		fmt.Fprintln(w, s.Git("diff", "--no-renames", p.base+"..."+p.head))
	}
}

// changed returns git's letter for each changed path, and the path.
func (s *Server) changed(p *pull) (files [][2]string) {
	fields := strings.Split(s.Git("diff", "--no-renames", "--name-status", "-z", p.base+"..."+p.head), "\x00")
	for ; len(fields) > 1; fields = fields[2:] {
		files = append(files, [2]string(fields))
	}
	return files
}

func (s *Server) patch(p *pull, path string) string {
	if _, hunks, ok := strings.Cut(s.Git("diff", p.base+"..."+p.head, "--", path), "\n@@"); ok {
		return "@@" + hunks
	}
	return ""
}

func (s *Server) files(w http.ResponseWriter, r *http.Request, p *pull) {
	var items []object
	for _, f := range s.changed(p) {
		patch := s.patch(p, f[1])
		item := object{
			"filename": f[1], "status": map[string]string{"A": "added", "D": "removed", "M": "modified", "T": "changed"}[f[0]],
			"changes": strings.Count(patch, "\n+") + strings.Count(patch, "\n-"),
		}
		if patch != "" && f[1] != s.faults.NoPatch {
			item["patch"] = patch
		}
		items = append(items, item)
	}
	page(w, r, items)
}
