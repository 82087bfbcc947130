package crash

import (
	"path/filepath"
	"testing"

	"aiflow/deploy/internal/rig"
)

func TestBackupWhileTheDaemonWrites(t *testing.T) {
	s := newScene(t)
	s.curate()
	daemon := s.Serve()

	// Go on until some copies have caught a run halfway.
	var halfway []rig.Database
	asked := 0
	daemon.Await("three backups in the middle of a run", func() bool {
		for ended := s.Database().Count(`SELECT count(*) FROM runs WHERE ended_at > 0`); asked < ended+8; asked++ {
			s.Bot.Say("/digest")
		}
		stepsBefore := s.Database().Count(`SELECT count(*) FROM steps`)
		backup := rig.Database{TB: t, Path: filepath.Join(t.TempDir(), "aiflow.db")}
		s.Run("backup", backup.Path)

		backup.CheckIntegrity()
		checkTotals(backup)
		if steps := backup.Count(`SELECT count(*) FROM steps`); steps < stepsBefore {
			t.Errorf("the backup has %d steps, of the %d that were stored before it began", steps, stepsBefore)
		}
		if torn := backup.Strings(`SELECT id FROM runs WHERE (status = 'done') <> (id IN (SELECT run_id FROM outbox))`); len(torn) > 0 {
			t.Errorf("the backup has a result or a message of runs %q, but not both", torn)
		}
		if backup.Count(`SELECT count(*) FROM runs WHERE status = 'running'`) > 0 {
			halfway = append(halfway, backup)
		}
		return len(halfway) == 3
	})
	s.finish(daemon)
	s.wantDigests(asked)

	// A backup alone is a state folder, and its runs go on from where it caught them.
	s.Setenv("AIFLOW_STATE_DIR", filepath.Dir(halfway[2].Path))
	s.finish(s.Serve())
	checkStories(t, readRuns(s.Database()))
}
