package githubtest

import "strconv"

// SetHead pushes a commit that the test has made itself, such as a merge or a rebase.
func (s *Server) SetHead(number int, commit string) {
	s.with(number, func(p *pull) {
		p.head, p.base = commit, s.Git("rev-parse", "main")
		s.Git("update-ref", "refs/pull/"+strconv.Itoa(number)+"/head", commit)
		s.Git("checkout", "--quiet", "main")
	})
}
