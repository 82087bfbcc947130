package gate_test

import (
	"strings"
	"testing"

	"aiflow/flows/internal/testrun"
)

func TestAnInstallSeesNoFileOfCredentials(t *testing.T) {
	t.Parallel()
	const show = "cat /work/prod.env /work/.aws/credentials /work/.env.example /work/.npmrc"
	w := open(t, repo{cache: "credentials", tool: "npm", files: files{
		"prod.env": "DB_PASSWORD=hidden\n", ".aws/credentials": "key: hidden\n", ".env.example": "DB_PASSWORD=sample\n", ".npmrc": "offline=true\n",
		"package.json": `{"dependencies": {"local": "file:local"}}`, "local/package.json": `{"name": "local", "version": "1.0.0"}`,
	}})
	if ran := must(w.Install(t.Context(), w.tree, testrun.Script{Text: show}))(t); ran.ExitCode != 0 || ran.Output != "DB_PASSWORD=sample\noffline=true\n" {
		t.Errorf("an install saw %+v", ran)
	}
	resolved := must(w.Resolve(t.Context(), w.tree))(t)
	if changed := strings.Join(w.changed(resolved.Tree), " "); changed != "package-lock.json" {
		t.Errorf("resolving changed %q: %s", changed, resolved.Output)
	}
	if ran := w.run(resolved.Tree, testrun.Script{Text: show}); strings.Count(ran.Output, "hidden") != 2 {
		t.Errorf("a command without network saw %+v", ran)
	}
}

func TestABuildBackendSeesNoFileOfCredentials(t *testing.T) {
	t.Parallel()
	w := open(t, repo{cache: "credentials-python", tool: "python3", files: files{
		"prod.env": "DB_PASSWORD=hidden\n", "requirements.txt": "--no-index\n./local\n", "test_a.py": "def test_a():\n    pass\n",
		"local/pyproject.toml": "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n",
		"local/backend.py":     "raise SystemExit('read %d bytes' % len(open('/work/prod.env').read()))\n",
	}})
	if ran := w.run(w.tree, testrun.Script{Text: "true"}); !strings.Contains(ran.Output, "read 0 bytes") {
		t.Errorf("got %+v", ran)
	}
}
