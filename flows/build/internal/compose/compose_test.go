package compose

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/flows/internal/sandbox"
)

// These tests watch what a tool is asked, and how its failures are taken. The flow's
// deploy tests run a real one.

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// recorder returns a tool that notes its arguments and then runs script, and a project's folder.
func recorder(t *testing.T, script string) (e Engine, dir string, calls func() string) {
	t.Helper()
	dir = t.TempDir()
	write(t, filepath.Join(dir, File), "services: {}\n")
	tool := write(t, filepath.Join(t.TempDir(), "tool"), "#!/bin/sh\nshift 4\necho \"$*\" >>\"$0.log\"\n"+script)
	return Engine{Command: []string{tool}, timeout: time.Nanosecond}, dir, func() string {
		log, _ := os.ReadFile(tool + ".log") // there is none if it never ran
		return string(log)
	}
}

func TestFindsTheToolToDeployWith(t *testing.T) {
	const works, fails = "#!/bin/sh\n", "#!/bin/sh\nexit 1\n"
	both := map[string]string{"podman": works, "podman-compose": works, "docker": works}
	for name, c := range map[string]struct {
		programs             map[string]string
		owners, engineArgs   []string
		backend, want, fault string
	}{
		"podman first":          {programs: both, engineArgs: []string{"--unused"}, want: "podman-compose"},
		"podman alone is none":  {programs: map[string]string{"podman": works, "docker": works}, want: "docker compose"},
		"the sandbox's docker":  {programs: both, backend: "docker", engineArgs: []string{"--context=x"}, want: "docker --context=x compose"},
		"the sandbox's podman":  {programs: both, backend: "podman", engineArgs: []string{"--root", "/a b"}, want: `podman-compose --podman-args=--root '/a b'`},
		"and no other":          {programs: map[string]string{"docker": works}, backend: "podman", want: "podman-compose", fault: "install podman"},
		"docker with no plugin": {programs: map[string]string{"docker": fails}, want: "docker compose", fault: "no compose tool"},
		"the owner's":           {programs: both, owners: []string{"docker", "x"}, backend: "podman", want: "docker x"},
		"the owner's is absent": {programs: both, owners: []string{"nerdctl"}, want: "nerdctl", fault: "build.compose"},
	} {
		t.Run(name, func(t *testing.T) {
			bin := t.TempDir()
			t.Setenv("PATH", bin)
			for program, text := range c.programs {
				write(t, filepath.Join(bin, program), text)
			}
			settings := sandbox.Settings{Backend: c.backend}
			settings.ContainerEngineArgs = c.engineArgs
			e, err := Find(t.Context(), c.owners, settings)
			if strings.Join(e.Command, " ") != c.want || (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
				t.Errorf("got %q, %v", e.Command, err)
			}
		})
	}
}

func TestTheDeployCommandCanBePasted(t *testing.T) {
	const dir = "/it's a $HOME; `id` *"
	got, err := exec.Command("sh", "-c", Engine{Command: []string{"printf", `%s\n`}}.UpCommand(dir, "todo")).Output()
	if want := "-f\n" + dir + "/compose.yaml\n-p\naiflow-todo\nup\n"; err != nil || !strings.HasPrefix(string(got), want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFailedDeployIsExplainedAndStopped(t *testing.T) {
	const build, up, logs, down = "build\n", "up -d --force-recreate\n", "logs --tail 40 app\n", "down\n"
	for name, c := range map[string]struct{ script, says, calls string }{
		"the build fails":      {"seq 100000; echo no such image; exit 1", "no such image", build},
		"and the tool exits 0": {"echo no such image; echo exit code: 125", "status 125", build},
		"the start fails":      {`[ $1 != up ] || { echo no network; exit 1; }`, "no network", build + up + down},
		"it never answers":     {`[ $1 != logs ] || printf 'it \033crashed'`, "it crashed", build + up + logs + down},
		"the stop fails too":   {`[ $1 = build ]`, "-p aiflow-todo down", build + up + down},
	} {
		t.Run(name, func(t *testing.T) {
			e, dir, calls := recorder(t, c.script)
			_, err := e.Up(t.Context(), dir, "todo")
			if err == nil || !strings.Contains(err.Error(), c.says) || len(err.Error()) > 2*keptBytes || calls() != c.calls {
				t.Errorf("got %v, after:\n%s", err, calls())
			}
		})
	}
}

func TestNoKeyReachesADeploy(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "withheld")
	t.Setenv("COMPOSE_FILE", "withheld")
	t.Setenv("BASE_IMAGE", "localhost/mine")
	e, dir, calls := recorder(t, `env >>"$0.log"`)
	_, err := e.Up(t.Context(), dir, "todo")
	if seen := calls(); strings.Contains(seen, "withheld") || !strings.Contains(seen, "BASE_IMAGE=localhost/mine") {
		t.Errorf("got %v, after:\n%s", err, seen)
	}
}

func TestNoOtherFileSteersADeploy(t *testing.T) {
	for name, says := range map[string]string{".env": "has a .env", File: "no regular file"} {
		e, dir, calls := recorder(t, "")
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(write(t, filepath.Join(dir, "other"), ""), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		if _, err := e.Up(t.Context(), dir, "todo"); err == nil || !strings.Contains(err.Error(), says) || calls() != "" {
			t.Errorf("with %s: %v, after:\n%s", name, err, calls())
		}
	}
}

func TestADeployToolThatHangsIsStopped(t *testing.T) {
	_, err := run(t.Context(), 50*time.Millisecond, []string{"sh", "-c", "sleep 3600 & wait"})
	if err == nil || !strings.Contains(err.Error(), "took more than") {
		t.Errorf("got %v", err)
	}
}
