package proof

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof/endpoints"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/sandbox/sandboxtest"
)

// notes is the order for testdata/app.js with one of its flaws, or none.
func notes(flaw string, pages ...blueprint.Page) order {
	const account = `{"email": "ada@example.org", "password": "correct horse"}`
	return order{
		Blueprint: blueprint.Blueprint{
			Stack: blueprint.Express, Database: blueprint.SQLite, Accounts: true, Pages: pages,
			Endpoints: []blueprint.Endpoint{
				{Method: "DELETE", Path: "/api/notes/{id}", Access: blueprint.Private, IDs: noteID()},
				{Method: "GET", Path: "/api/notes", Access: blueprint.Private},
				{Method: "POST", Path: "/api/notes", Access: blueprint.Private, Body: `{"text": "Buy 'milk' $(now)"}`},
				{Method: "POST", Path: "/api/login", Access: blueprint.Login, Body: account},
				{Method: "POST", Path: "/api/signup", Access: blueprint.Signup, Body: account},
			},
		},
		Commands: blueprint.Commands{Start: "node app.js " + flaw},
		Timeouts: defaultTimeouts(),
	}
}

func noteID() []blueprint.IDSource {
	return []blueprint.IDSource{{Parameter: "id", From: "/api/notes"}}
}

func prove(t *testing.T, box *sandbox.Sandbox, o order, moreFiles ...string) Report {
	t.Helper()
	need(t, "node")
	app, err := os.ReadFile("testdata/app.js")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"app.js": app}
	for pair := range slices.Chunk(moreFiles, 2) {
		files[pair[0]] = []byte(pair[1])
	}
	g := newRepo(t, box)
	tree, err := g.Snapshots.Write(t.Context(), git.EmptyTree, files)
	if err != nil {
		t.Fatal(err)
	}
	report, err := run(t.Context(), g, tree, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("faults:\n%s\nuntried:\n%s\noutput:\n%.3000s", strings.Join(report.Faults, "\n"), strings.Join(report.Untried, "\n"), report.Output)
	return report
}

// wantEach wants one sentence for each pattern, in order. A * in a pattern is any text.
func wantEach(t *testing.T, sentences []string, patterns ...string) {
	t.Helper()
	matches := func(sentence, pattern string) (found bool) {
		for part := range strings.SplitSeq(pattern, "*") {
			if _, sentence, found = strings.Cut(sentence, part); !found {
				break
			}
		}
		return found
	}
	if !slices.EqualFunc(sentences, patterns, matches) {
		t.Errorf("got %q\nwant %q", sentences, patterns)
	}
}

func TestProvesAnAppThatWorks(t *testing.T) {
	need(t, "chromium")
	o := notes("",
		blueprint.Page{Name: "Notes", Path: "/notes", Private: true},
		blueprint.Page{Name: "Note", Path: "/notes/{id}", Private: true, IDs: noteID()},
		blueprint.Page{Name: "Home", Path: "/"},
		blueprint.Page{Name: "Slow", Path: "/slow"})
	o.Commands.Install = "exit 1"
	o.Commands.Build = "ls -A >/tmp/built"
	o.Commands.Migrate = `echo migrated >>"${DATABASE_URL#sqlite://}"`
	o.Blueprint.Examples = []blueprint.Example{{Command: `cat /tmp/built "${DATABASE_URL#sqlite://}"`, Prints: "migrated"}}
	// No variable of the environment could hold this.
	o.Blueprint.Decisions = []blueprint.Decision{{Why: strings.Repeat("'$x' ", 60_000)}}

	r := prove(t, sandboxtest.Open(t), o)

	wantEach(t, r.Faults)
	wantEach(t, r.Untried)
	if want := []endpoints.Call{
		{Endpoint: "POST /api/signup", Status: 201}, {Endpoint: "POST /api/login", Status: 200}, {Endpoint: "POST /api/notes", Status: 201},
		{Endpoint: "GET /api/notes", Status: 200, ReadBack: "POST /api/notes"}, {Endpoint: "GET /api/notes", Status: 200}, {Endpoint: "DELETE /api/notes/{id}", Status: 200},
	}; !reflect.DeepEqual(r.Calls, want) {
		t.Errorf("calls: %v", r.Calls)
	}
	if len(r.Examples) != 1 || r.Examples[0].Prints != "app.js\nmigrated\nmigrated" || !strings.Contains(r.Output, "listening") {
		t.Errorf("examples: %q", r.Examples)
	}
	if len(r.Pages) != len(o.Blueprint.Pages) {
		t.Fatalf("%d pages were loaded", len(r.Pages))
	}
	for _, page := range r.Pages {
		if size, err := png.DecodeConfig(bytes.NewReader(page.Screenshot)); err != nil || size.Width != 900 || size.Height != 700 {
			t.Errorf("the screenshot of %s: %+v, %v", page.Name, size, err)
		}
		if err := os.WriteFile(filepath.Join(t.ArtifactDir(), page.Name+".png"), page.Screenshot, 0o600); err != nil {
			t.Error(err)
		}
	}
}

func TestFindsWhatIsWrongWithTheServer(t *testing.T) {
	box := sandboxtest.Open(t)
	for flaw, want := range map[string][]string{
		"crashes": {"`node app.js crashes`, ended with status 1 before the app answered*no settings"},
		"deaf":    {"nothing answered: the app must listen on $HOST and $PORT"},
		"unwell":  {`GET /api/health must answer 2xx*503: {"error":"no database"}`},
		"500":     {`POST /api/notes with {"text"*must answer 2xx, and answered 500: {"error":"oops"}`},
		"forgets": {"POST /api/notes*was not stored*GET /api/notes then answered 200: []", "DELETE /api/notes/1*404"},
		"open":    {"POST /api/notes*without a token*201", "GET /api/notes*without a token*200", "DELETE /api/notes/1*without a token*200"},
		"dies":    {"DELETE /api/notes/1 gave no answer", "stopped answering*died of a delete"},
	} {
		t.Run(flaw, func(t *testing.T) {
			o := notes(flaw)
			switch flaw {
			case "deaf":
				o.Timeouts.Start = time.Second
			case "unwell":
				o.Timeouts.Call = time.Second
			}
			r := prove(t, box, o)
			wantEach(t, r.Faults, want...)
			if flaw == "500" && !strings.Contains(r.Output, "the table is missing") {
				t.Error("the output lacks the server's log")
			}
		})
	}
}

func TestFindsWhatIsWrongWithPages(t *testing.T) {
	need(t, "chromium")
	o := notes("")
	for name := range strings.FieldsSeq("logs throws rejects asks borrows blank bounces missing") {
		o.Blueprint.Pages = append(o.Blueprint.Pages, blueprint.Page{Name: name, Path: "/" + name, Private: true})
	}
	wantEach(t, prove(t, sandboxtest.Open(t), o).Faults,
		"(/logs) logged an error: no such 42",
		"(/throws) threw an exception: TypeError*'title'*at /throws:1",
		"(/rejects) threw an exception: Error: unheard",
		"(/asks) asked for GET /api/nothing, which answered 404.",
		"(/borrows) must take everything from the app itself*/logo.png",
		"(/blank) is blank",
		"(/bounces) sent a user who had logged in to /notes/1.",
		"(/missing) asked for GET /missing, which answered 404.")
}

func TestCarriesOutEachPagesMainAction(t *testing.T) {
	need(t, "chromium")
	o := notes("")
	add := blueprint.Action{
		Steps: []blueprint.Step{{Label: "New"}, {Label: "Text", Fill: `Tea "for" two`}, {Label: "Colour", Fill: "Red"}, {Label: "Add"}},
		Calls: "POST /api/notes", Shows: `Tea "for" two in r`,
	}
	for name := range strings.FieldsSeq("sound dead covered mute refused") {
		o.Blueprint.Pages = append(o.Blueprint.Pages, blueprint.Page{Name: name, Path: "/form/" + name, Private: true, Action: &add})
	}
	o.Blueprint.Pages = append(o.Blueprint.Pages,
		blueprint.Page{Name: "deletes", Path: "/deletes", Private: true, Action: &blueprint.Action{Steps: []blueprint.Step{{Label: "Delete"}}, Calls: "DELETE /api/notes/{id}"}},
		blueprint.Page{Name: "idle", Path: "/deletes", Action: &blueprint.Action{Steps: []blueprint.Step{{Label: "Wait"}}, Shows: "Menu"}})

	r := prove(t, sandboxtest.Open(t), o)

	wantEach(t, r.Faults,
		`(/form/dead) must call POST /api/notes in its main action, and had not after "Add".`,
		`(/form/covered) needs a control labelled "Add"*something covers it`,
		"(/form/mute) must show*after its main action",
		"(/form/refused) in its main action asked for POST /api/notes, which answered 401")
	wantEach(t, r.Untried, "main action of the page idle could not be judged")
	for _, page := range r.Pages {
		if page.Acted != (page.Name == "sound" || page.Name == "deletes") {
			t.Errorf("the action of %s counts as done: %t", page.Name, page.Acted)
		}
	}
}

func TestGivesUpOnAPageThatNeverLoads(t *testing.T) {
	need(t, "chromium")
	o := notes("", blueprint.Page{Name: "Spins", Path: "/spins"})
	o.Timeouts.Page = time.Second
	r := prove(t, sandboxtest.Open(t), o)
	wantEach(t, r.Faults, "(/spins) did not finish loading within 1s.")
	if len(r.Pages) > 0 {
		t.Error("it counts as loaded")
	}
}

func TestAnExistingRepositoryKeepsItsOwnWays(t *testing.T) {
	need(t, "chromium")
	o := notes("unwell", blueprint.Page{Name: "Notes", Path: "/notes", Private: true}, blueprint.Page{Name: "Leans", Path: "/leans"})
	o.Blueprint.Stack, o.Commands.Migrate = blueprint.Existing, "mkdir once"
	r := prove(t, sandboxtest.Open(t), o)
	wantEach(t, r.Faults)
	wantEach(t, r.Untried, "Leans could not be judged: it needs*/library.js")
	if len(r.Pages) != 1 {
		t.Errorf("%d pages count as loaded", len(r.Pages))
	}
}

func TestWithoutChromiumPagesAreUntried(t *testing.T) {
	r := prove(t, withoutChromium(t), notes("", blueprint.Page{Name: "Throws", Path: "/throws"}))
	wantEach(t, r.Faults)
	wantEach(t, r.Untried, "Throws was not loaded: the sandbox has no Chromium")
}

func TestFindsWhatIsWrongWithCommands(t *testing.T) {
	box := sandboxtest.Open(t)
	for name, c := range map[string]struct {
		commands blueprint.Commands
		example  string
		want     []string
	}{
		"nothing":    {blueprint.Commands{Start: "exit 1"}, `printf '\033[1mhello\033[0m world\n'`, nil},
		"build":      {blueprint.Commands{Build: "seq 500000; echo bad import; exit 2"}, "false", []string{"The build*status 2*bad import"}},
		"migration":  {blueprint.Commands{Migrate: "no-such-tool"}, "false", []string{"The migration*status 127*not found"}},
		"repeat":     {blueprint.Commands{Migrate: "mkdir once"}, "false", []string{"must be repeatable*exists"}},
		"wrong text": {example: "echo goodbye", want: []string{`must print "hello world". It printed: goodbye`}},
		"status":     {example: "echo hello world; exit 3", want: []string{"ended with status 3"}},
		"endless":    {example: "echo hello world; sleep 600", want: []string{"did not end within 1s"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := order{Commands: c.commands, Timeouts: defaultTimeouts()}
			o.Blueprint = blueprint.Blueprint{Stack: blueprint.Node, Examples: []blueprint.Example{{Command: c.example, Prints: "hello world"}}}
			if name == "endless" {
				o.Timeouts.Command = time.Second
			}
			r := prove(t, box, o)
			wantEach(t, r.Faults, c.want...)
			if len(r.Output) > 2*logBytes {
				t.Errorf("the output has %d bytes", len(r.Output))
			}
		})
	}
}

func TestAFailedInstallIsAFault(t *testing.T) {
	r := prove(t, sandboxtest.Open(t), notes(""), "package.json", `{"dependencies": {"bad name!": "file:nowhere.tgz"}}`)
	wantEach(t, r.Faults, "The dependencies could not be installed")
	if !strings.Contains(r.Output, "npm") {
		t.Error("the output lacks npm's words")
	}
}

func TestALimitOfTheSandboxIsNamed(t *testing.T) {
	sandboxtest.Open(t)
	box, err := sandbox.Open(t.Context(), sandbox.Settings{MaxMemory: "128MiB"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	o := notes("")
	o.Commands.Build = "node -e 'const held = Buffer.alloc(200e6, 1); setInterval(() => held.length, 1000)'"
	wantEach(t, prove(t, box, o).Faults, "cut the proof short while building*sandbox.memory")
}

func TestAGuestThatCannotRunIsAnError(t *testing.T) {
	_, err := reportOf(sandbox.Result{ExitCode: 126, Output: "Exec format error", Files: map[string][]byte{begunFile: nil}})
	if err == nil || !strings.Contains(err.Error(), "Exec format error") {
		t.Errorf("got %v", err)
	}
}

func TestAnUnfinishedReportNeverPasses(t *testing.T) {
	for _, left := range []struct {
		status int
		saved  string
	}{{0, `{"step": "building"}`}, {0, `{"faults": nu`}, {137, `{"step": ""}`}} {
		r, err := reportOf(sandbox.Result{ExitCode: left.status, Files: map[string][]byte{begunFile: nil, progressFile: []byte(left.saved)}})
		if err != nil {
			t.Fatal(err)
		}
		wantEach(t, r.Faults, "The proof ended with status")
	}
}

// A program that the project brings leads the PATH, and here stands for one that is broken.
func TestABrokenDatabaseOrBrowserNeverPasses(t *testing.T) {
	box := sandboxtest.Open(t)
	o := notes("", blueprint.Page{Name: "Home", Path: "/"})
	o.Commands.Build = `mkdir -p node_modules/.bin; printf '#!/bin/sh\necho no display; [ "$1" = --version ]' >node_modules/.bin/chromium; chmod +x node_modules/.bin/*`
	r := prove(t, box, o, "package.json", "{}")
	wantEach(t, r.Faults, "Chromium failed*not the cause")
	if !strings.Contains(r.Output, "Chromium\nno display") {
		t.Error("the output lacks the browser's words")
	}

	var hidden []string
	if path, err := exec.LookPath("mongod"); err == nil {
		hidden = append(hidden, path)
	}
	box, err := sandbox.Open(t.Context(), sandbox.Settings{}, hidden)
	if err != nil {
		t.Fatal(err)
	}
	o = notes("")
	o.Blueprint.Database = blueprint.MongoDB
	wantEach(t, prove(t, box, o).Faults, "MongoDB did not start*not the cause")
}
