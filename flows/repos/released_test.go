package repos_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"aiflow/flows/internal/forge/github/githubtest"
)

// The row and the clone's path are what a release stored for `repos add App` with an address on loopback.
func TestAReleasesAliasAndCloneAreStillUsed(t *testing.T) {
	t.Parallel()
	server := githubtest.New(t)
	server.Commit("a", "first")
	o := newOwner(t, server.Env()...)
	archive, err := txtar.ParseFile("../testdata/released/format-1.txtar")
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", filepath.Join(o.state, "aiflow.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	row := `INSERT INTO state VALUES ('review', 'repos/app', '{"name":"App","url":"` + server.CloneURL + `","branch":"main","test_cmd":"make test","push":false}', 0)`
	if _, err := db.Exec(string(archive.Files[0].Data) + row); err != nil {
		t.Fatal(err)
	}
	clone := filepath.Join(o.state, "flows/review/repos/app-edc318f604b5dd58.git")
	gitIn(t, o.state, "clone", "--quiet", "--bare", server.Dir, clone)
	unpushed := gitIn(t, clone, "-c", "user.name=Ada", "-c", "user.email=ada@example.org", "commit-tree", "-p", "main", "-m", "Work", "main^{tree}")
	gitIn(t, clone, "branch", "aiflow/work", unpushed)

	backup := filepath.Join(t.TempDir(), "backup.db")
	o.expect(0, "", "backup", backup)
	restored := newOwner(t, server.Env()...)
	restored.expect(0, "", "backup", "--restore", backup)

	server.Commit("a", "second")
	for _, o := range []*owner{o, restored} {
		o.expect(0, "Branch main; tests: make test", "repos")
		o.expect(0, "second", "show", "app")
		o.expect(1, "may not push to App", "ship", "app")
		o.expect(1, "only copy of aiflow/work", "repos", "remove", "app")
		if _, err := os.Stat(filepath.Join(o.state, "flows/repos")); err == nil {
			t.Error("a second folder of clones was made")
		}
	}
}
