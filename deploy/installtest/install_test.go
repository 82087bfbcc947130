// Package installtest checks install.sh as far as --prefix reaches. What needs
// root and systemd is in systemtest.
package installtest

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"aiflow/core/flowtest"
)

const name = "aiflow_1_linux_amd64.tar.gz"

// A release is a folder with an archive and its SHA256SUMS.
type release struct{ dir, archive, sum string }

// newRelease packs files that each hold a shell line, by their paths.
func newRelease(t *testing.T, files map[string]string) release {
	tree := fstest.MapFS{}
	for path, line := range files {
		tree["aiflow_1/"+path] = &fstest.MapFile{Data: []byte("#!/bin/sh\n" + line), Mode: 0o755}
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archiver := tar.NewWriter(zipper)
	tree["aiflow_1"] = &fstest.MapFile{Mode: os.ModeDir | 0o755}
	for path := range files {
		tree["aiflow_1/"+filepath.Dir(path)] = tree["aiflow_1"]
	}
	if err := cmp.Or(archiver.AddFS(tree), archiver.Close(), zipper.Close()); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	r := release{dir, filepath.Join(dir, name), fmt.Sprintf("%x", sha256.Sum256(packed.Bytes()))}
	r.write(t, name, packed.String())
	r.write(t, "SHA256SUMS", strings.Repeat("0", 64)+"  other_"+name+"\n"+r.sum+"  "+name+"\n")
	return r
}

func version(t *testing.T, v string) release {
	return newRelease(t, map[string]string{"bin/aiflow": "echo " + v, "share/notes": "echo notes " + v})
}

func (r release) write(t *testing.T, file, text string) {
	if err := os.WriteFile(filepath.Join(r.dir, file), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A machine has version one installed, under a prefix with a space in it.
type machine struct {
	*testing.T
	prefix string
}

func newMachine(t *testing.T) machine {
	t.Parallel()
	m := machine{t, filepath.Join(t.TempDir(), "my programs")}
	m.install(0, "installed", version(t, "one").archive)
	return m
}

func (m machine) install(wantCode int, wantText string, args ...string) {
	m.Helper()
	scratch := m.TempDir()
	cmd := exec.Command("sh", append([]string{"../install.sh", "--prefix", m.prefix}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + scratch}
	out, _ := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); code != wantCode || !strings.Contains(string(out), wantText) {
		m.Fatalf("%q exits with %d, want %d and %q:\n%s", args, code, wantCode, wantText, out)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		m.Errorf("%s is left in the temporary folder", left[0].Name())
	}
}

// want checks that the prefix holds this version, and nothing else.
func (m machine) want(v string) {
	m.Helper()
	files, _ := filepath.Glob(filepath.Join(m.prefix, "*", "*"))
	var got []byte
	for _, file := range files {
		out, _ := exec.Command(file).Output()
		got = append(got, out...)
	}
	if want := v + "\nnotes " + v + "\n"; string(got) != want || len(files) != 2 {
		m.Errorf("%q print %q, want %q", files, got, want)
	}
}

func TestUpgradesFromAFile(t *testing.T) {
	m, two, three := newMachine(t), version(t, "two"), version(t, "three")
	m.want("one")
	two.write(t, "SHA256SUMS", strings.ToUpper(two.sum)+" *"+name+"\r\n")
	m.install(0, "installed", two.archive)
	m.want("two")
	three.write(t, "SHA256SUMS", "")
	m.install(0, "installed", three.archive, "--sha256", three.sum)
	m.want("three")
}

func TestUpgradesFromAnAddress(t *testing.T) {
	_, err := exec.LookPath("curl")
	flowtest.Need(t, err == nil, "curl")
	m := newMachine(t)
	site := httptest.NewServer(http.FileServer(http.Dir(version(t, "two").dir)))
	defer site.Close()
	m.install(1, "404", site.URL+"/missing.tar.gz")
	m.want("one")
	m.install(0, "installed", site.URL+"/"+name+"?from=a/b")
	m.want("two")
}

func TestRefusesWhatItCannotVerifyOrUse(t *testing.T) {
	m, two := newMachine(t), version(t, "two")
	m.install(1, "checksum", two.archive, "--sha256", strings.Repeat("0", 64))
	two.write(t, name, "an error page")
	m.install(1, "checksum", two.archive)
	m.install(1, "cannot be unpacked", two.archive, "--sha256", fmt.Sprintf("%x", sha256.Sum256([]byte("an error page"))))
	two.write(t, "renamed.tar.gz", "")
	m.install(1, "does not list", filepath.Join(two.dir, "renamed.tar.gz"))
	if err := os.Remove(filepath.Join(two.dir, "SHA256SUMS")); err != nil {
		t.Fatal(err)
	}
	m.install(1, "no SHA256SUMS", two.archive)
	m.install(1, "not a release", newRelease(t, map[string]string{"bin/other": ""}).archive)
	m.install(2, "give a file")
	m.install(2, "needs a value", two.archive, "--sha256")
	m.install(2, "neither", "aiflow.zip")
	m.install(2, ".tar.gz only", "aiflow.deb")
	m.want("one")
}

func TestRollsBack(t *testing.T) {
	for cause, line := range map[string]string{"fails": "exit 126", "interrupted": "kill -TERM $PPID"} {
		t.Run(cause, func(t *testing.T) {
			m := newMachine(t)
			bad := newRelease(t, map[string]string{"bin/aiflow": line, "share/notes": "echo notes bad", "share/more": ""})
			m.install(1, "rolled back", bad.archive)
			m.want("one")
		})
	}
}
