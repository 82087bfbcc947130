//go:build deploy

package inside

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

func install(from string) string {
	return filepath.Join(filepath.Dir(release("1.0.0", "deb")), "install.sh") + " " + from
}

func TestInstallerWithPackages(t *testing.T) {
	s := upgradeAndRollBack(t, "deb")
	s.want("dpkg-query -W -f '${Version} ${Status}' aiflow; dpkg --verify aiflow", "1.1.0 install ok installed")
	s.wantText(s.exits(1, install(release("1.1.0", "archive"))), "upgrade with the .deb")
}

func TestInstallerWithArchives(t *testing.T) {
	s := upgradeAndRollBack(t, "archive")
	s.want("stat -c '%U:%G %a' /usr/local/bin/aiflow /var/lib/aiflow", "root:root 755\naiflow:aiflow 700")
	s.wantText(s.exits(1, install(release("1.1.0", "deb"))), "upgrade with the .tar.gz")
}

func upgradeAndRollBack(t *testing.T, kind string) *server {
	s := newServer(t)
	s.wantText(s.sh(install(release("1.0.0", kind))), "sudo aiflow init")
	s.want("systemctl is-enabled aiflow digest.timer", "disabled\ndisabled")
	s.setUp()
	s.wantDigest("Herons nest on the old mill")

	good, pid := release("1.1.0", kind), s.sh(show(daemon, "MainPID"))
	damaged := "/tmp/" + filepath.Base(good)
	s.sh("cp " + filepath.Dir(good) + "/* /tmp; truncate -s -1 " + damaged)
	s.wantText(s.exits(1, install(damaged)), "checksum", "Nothing was changed")
	s.want(show(daemon, "MainPID"), pid)

	site := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(good))))
	defer site.Close()
	s.sh(install(site.URL + "/" + filepath.Base(good)))
	s.wantRunning("1.1.0")
	s.wantDigest("Beavers dam a city canal")

	unit := s.sh("systemctl cat aiflow")
	for _, bad := range []struct{ version, story string }{
		{"1.2.0", "Storks winter in the north"},
		{"1.3.0", "Lynx seen above the tree line"},
	} {
		s.wantText(s.exits(1, install(release(bad.version, kind))), "rolled back")
		s.wantRunning("1.1.0")
		s.want("systemctl cat aiflow", unit)
		s.want(show(daemon, "RuntimeMaxUSec"), "infinity")
		s.wantMigrations(database, "since_1_1")
		s.wantMigrations(database+".rolled-back", "since_1_1", "since_1_2")
		s.wantDigest(bad.story)
	}
	// The database that came back is the latest: it knows all that was delivered.
	s.wantSentOnce("Otters", "Herons", "Beavers", "Storks", "Lynx")
	s.want("find /var/lib/aiflow ! -user aiflow", "")
	return s
}

func (s *server) wantMigrations(file string, tables ...string) {
	s.Helper()
	s.want("runuser -u aiflow -- sqlite3 -cmd '.timeout 30000' "+file+` "SELECT name FROM sqlite_schema WHERE name LIKE 'since_1_%' ORDER BY name"`,
		strings.Join(tables, "\n"))
}

func TestInstallerWithTheTimerAlone(t *testing.T) {
	s := serving(t, "--timer")
	s.sh("systemctl start digest.service")

	s.wantText(s.exits(1, install(release("1.3.0", "deb"))), "that_never_was", "rolled back")
	s.wantText(s.sh("aiflow version"), "aiflow v1.0.0 ")
	s.wantMigrations(database)
	s.want("systemctl is-active digest.timer aiflow", "active\ninactive")

	s.sh(install(release("1.1.0", "deb")))
	s.wantMigrations(database, "since_1_1")
	s.want("systemctl is-active digest.timer aiflow", "active\ninactive")
	s.publish("Herons nest on the old mill")
	s.sh("systemctl start digest.service")
	s.wantSentOnce("Otters", "Herons")
}
