package gitlabtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type mergeRequest struct {
	number                      int
	author, branch, title, body string
	draft, closed               bool
	// versions are oldest first, and numbered from 1.
	versions    []version
	discussions []*discussion
}

type version struct{ head, base, start string }

func (m *mergeRequest) latest() version { return m.versions[len(m.versions)-1] }

func (s *Server) find(number int) *mergeRequest {
	if i := slices.IndexFunc(s.requests, func(m *mergeRequest) bool { return m.number == number }); i >= 0 {
		return s.requests[i]
	}
	return nil
}

func (s *Server) with(number int, use func(*mergeRequest)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(s.find(number))
}

// Pull opens a merge request from a fork against main, or pushes to it, and returns its address. Files are as for Write.
func (s *Server) Pull(number int, author string, files ...string) (address string) {
	s.with(number, func(m *mergeRequest) {
		from := "main"
		if m == nil {
			m = &mergeRequest{number: number, author: author, title: "A change"}
			s.requests = append(s.requests, m)
		} else {
			from = m.latest().head
		}
		s.Git("checkout", "--quiet", "--detach", from)
		s.push(m, s.Commit(files...))
		s.Git("checkout", "--quiet", "main")
		address = s.address(m)
	})
	return address
}

func (s *Server) push(m *mergeRequest, head string) {
	m.versions = append(m.versions, version{head, s.Git("merge-base", "main", head), s.Git("rev-parse", "main")})
	s.Git("update-ref", fmt.Sprintf("refs/merge-requests/%d/head", m.number), head)
	// GitLab notes a push itself, under the pusher's name, also within threads.
	for _, d := range m.discussions {
		if d.path != "" {
			d.notes = append(d.notes, s.note(m.author, "changed this line in a later version of the diff", true))
		}
	}
}

// Edit sets what a merge request says of itself.
func (s *Server) Edit(number int, title, body string, draft bool) {
	if draft {
		title = "Draft: " + title
	}
	s.with(number, func(m *mergeRequest) { m.title, m.body, m.draft = title, body, draft })
}

// Close takes a merge request off the list of open ones.
func (s *Server) Close(number int) { s.with(number, func(m *mergeRequest) { m.closed = true }) }

func (s *Server) address(m *mergeRequest) string {
	return fmt.Sprint(s.URL, "/", project, "/-/merge_requests/", m.number)
}

func (s *Server) listed(m *mergeRequest) object {
	return object{
		"iid": m.number, "title": m.title, "description": m.body, "draft": m.draft, "sha": m.latest().head, "author": s.account(m.author),
		"web_url": s.address(m), "references": object{"full": fmt.Sprint(project, "!", m.number)},
		"target_project_id": 1, "source_project_id": map[bool]int{false: 1, true: 2}[m.branch == ""],
	}
}

func (s *Server) list(w http.ResponseWriter, r *http.Request, _ *mergeRequest) {
	var items []object
	for _, m := range slices.Backward(s.requests) {
		if (!m.closed || r.FormValue("state") != "opened") && slices.Contains([]string{"", m.branch}, r.FormValue("source_branch")) {
			items = append(items, s.listed(m))
		}
	}
	page(w, r, items)
}

func (s *Server) describe(w http.ResponseWriter, _ *http.Request, m *mergeRequest) {
	whole, v := s.listed(m), m.latest()
	whole["changes_count"] = strconv.Itoa(len(s.diffs(v)))
	whole["diff_refs"] = object{"base_sha": v.base, "head_sha": v.head, "start_sha": v.start}
	reply(w, http.StatusOK, whole)
}

func (s *Server) create(w http.ResponseWriter, r *http.Request, _ *mergeRequest) {
	const firstNumber = 1001 // clear of those that tests give to Pull
	var p struct {
		Source             string `json:"source_branch"`
		Target             string `json:"target_branch"`
		Title, Description string
	}
	switch err := json.NewDecoder(r.Body).Decode(&p); {
	case err != nil || p.Title == "" || utf8.RuneCountInString(p.Title) > 255 || p.Target != "main" || s.Git("branch", "--list", "--", p.Source) == "":
		refuse(w, http.StatusBadRequest, "title or branch is invalid")
	case slices.ContainsFunc(s.requests, func(m *mergeRequest) bool { return m.branch == p.Source && !m.closed }):
		reply(w, http.StatusConflict, object{"message": []string{"Another open merge request already exists for this source branch"}})
	default:
		m := &mergeRequest{number: firstNumber + len(s.requests), author: Login, branch: p.Source, title: p.Title, body: s.run(p.Description)}
		s.requests = append(s.requests, m)
		s.push(m, s.Git("rev-parse", p.Source))
		reply(w, http.StatusCreated, s.listed(m))
	}
}

func (v version) listed(id int) object {
	return object{"id": id, "head_commit_sha": v.head, "base_commit_sha": v.base, "start_commit_sha": v.start, "state": "collected"}
}

func (s *Server) versions(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	var items []object
	for i, v := range slices.Backward(m.versions) {
		items = append(items, v.listed(i+1))
	}
	page(w, r, items)
}

func (s *Server) version(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	id, _ := strconv.Atoi(r.PathValue("id"))
	if id < 1 || id > len(m.versions) {
		refuse(w, http.StatusNotFound, "404 Not found")
		return
	}
	whole := m.versions[id-1].listed(id)
	whole["diffs"] = s.diffs(m.versions[id-1])
	reply(w, http.StatusOK, whole)
}

func (s *Server) diffs(v version) (files []object) {
	for fields := strings.Split(s.Git("diff", "--raw", "--find-renames", "-z", v.base, v.head), "\x00"); len(fields) > 1; fields = fields[2:] {
		about := strings.Fields(fields[0][1:])
		status, oldPath := about[4][0], fields[1]
		if status == 'R' {
			fields = fields[1:]
		}
		whole, diff := s.Git("diff", "--find-renames", v.base, v.head, "--", oldPath, fields[1])+"\n", ""
		if i := max(strings.Index(whole, "\n@@"), strings.Index(whole, "\nBinary files")); i >= 0 {
			diff = whole[i+1:]
		}
		files = append(files, object{
			"diff": diff, "old_path": oldPath, "new_path": fields[1], "a_mode": about[0], "b_mode": about[1],
			"new_file": status == 'A', "renamed_file": status == 'R', "deleted_file": status == 'D',
		})
	}
	return files
}
