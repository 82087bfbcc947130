package e2btest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"aiflow/flows/internal/sweep"
)

// guestID is the host's user for a machine when the test runs as root.
const guestID = 65533

// A machine is a folder, which its processes see as /.
type machine struct {
	dir, token string
	disk       *os.Root
	life       context.Context
	end        func()
	busy       sync.WaitGroup
}

func newMachine() (*machine, error) {
	dir, err := os.MkdirTemp("", "e2btest-")
	if err != nil {
		return nil, err
	}
	disk, err := os.OpenRoot(dir)
	m, errs := &machine{dir: dir, disk: disk}, []error{err}
	for _, name := range []string{"usr", "proc", "dev", "etc", "etc/alternatives", "tmp"} {
		errs = append(errs, os.Mkdir(filepath.Join(dir, name), 0o755))
	}
	for _, name := range []string{"bin", "sbin", "lib", "lib64"} {
		errs = append(errs, os.Symlink("usr/"+name, filepath.Join(dir, name)))
	}
	errs = append(errs, os.Chmod(filepath.Join(dir, "tmp"), 0o777),
		os.WriteFile(filepath.Join(dir, "etc/hosts"), []byte("127.0.0.1 localhost\n"), 0o644),
		os.WriteFile(filepath.Join(dir, "etc/passwd"), []byte("user:x:1000:1000::/home/user:/bin/sh\n"), 0o644),
		os.WriteFile(filepath.Join(dir, "etc/vmstat"), []byte("oom_kill 0\n"), 0o644))
	if os.Geteuid() == 0 {
		errs = append(errs, os.Chown(dir, guestID, guestID))
	}
	return m, errors.Join(errs...)
}

func (m *machine) destroy() error {
	m.end()
	m.busy.Wait()
	return errors.Join(m.disk.Close(), sweep.Remove(m.dir))
}

// command confines argv to the machine. Bubblewrap has one user id to give, so root
// differs from the other user only in that it can write to / and /etc.
func (m *machine) command(ctx context.Context, user, dir string, argv []string) *exec.Cmd {
	args := []string{"--bind", m.dir, "/"}
	if user != "root" {
		args = []string{"--ro-bind", m.dir, "/"}
		entries, _ := os.ReadDir(m.dir)
		for _, entry := range entries {
			if entry.IsDir() && entry.Name() != "etc" {
				args = append(args, "--bind", filepath.Join(m.dir, entry.Name()), "/"+entry.Name())
			}
		}
	}
	args = append(args, "--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000",
		"--cap-drop", "ALL", "--die-with-parent",
		"--ro-bind", "/usr", "/usr", "--ro-bind-try", "/etc/alternatives", "/etc/alternatives", "--dev", "/dev", "--proc", "/proc",
		// The host's counters are not the machine's.
		"--ro-bind", filepath.Join(m.dir, "etc/vmstat"), "/proc/vmstat", "--chdir", dir, "--")
	cmd := exec.CommandContext(ctx, "bwrap", append(args, argv...)...)
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=/home/" + user, "USER=" + user}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// Until the mounts are ready, bubblewrap's child does not die with it.
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: guestID, Gid: guestID}
	}
	return cmd
}

func isUser(name string) bool { return name == "" || name == "user" || name == "root" }

// withFile gives next the name on the machine's disk that the request is about.
func withFile(next func(*machine, http.ResponseWriter, *http.Request, string)) func(*machine, http.ResponseWriter, *http.Request) {
	return func(m *machine, w http.ResponseWriter, r *http.Request) {
		name := r.URL.Query().Get("path")
		if !isUser(r.URL.Query().Get("username")) {
			refuse(w, http.StatusUnauthorized, "no such user")
			return
		}
		if !path.IsAbs(name) {
			name = "/home/user/" + name
		}
		next(m, w, r, strings.TrimPrefix(path.Clean(name), "/"))
	}
}

func (m *machine) upload(w http.ResponseWriter, r *http.Request, name string) {
	file, _, err := r.FormFile("file")
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	defer file.Close()
	if err := save(m.disk, name, file); err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
		return
	}
	reply(w, http.StatusOK, []map[string]string{{"path": "/" + name, "name": path.Base(name), "type": "file"}})
}

func save(disk *os.Root, name string, content io.Reader) error {
	if err := disk.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := disk.Create(name)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, content); err == nil && os.Geteuid() == 0 {
		err = file.Chown(guestID, guestID)
	}
	return errors.Join(err, file.Close())
}

func (m *machine) download(w http.ResponseWriter, _ *http.Request, name string) {
	file, err := m.disk.Open(name)
	if err != nil {
		refuse(w, http.StatusNotFound, "no such file")
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = io.Copy(w, file) // The client may have hung up.
}
