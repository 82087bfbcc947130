package proof

import (
	"context"
	"fmt"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/testrun"
)

// findPostgres puts the newest of Debian's servers on the PATH, where its packages do not.
const findPostgres = `bin=$(ls -dv /usr/lib/postgresql/*/bin 2>/dev/null | tail -n 1)
[ -z "$bin" ] || PATH=$PATH:$bin
`

// Each program is run, since one may be there without its libraries, or as a stub for a snap.
const surveyScript = findPostgres + `exec >/dev/null 2>&1 3>` + sandbox.OutDir + `/programs
go version && echo go >&3
node --version && echo node >&3
python3 --version && echo python3 >&3
initdb --version && postgres --version && echo postgres >&3
mongod --version && echo mongod >&3
{ chromium --version || chromium-browser --version; } && echo chromium >&3
exit 0`

// Survey returns those of go, node, python3, postgres, mongod and chromium that the sandbox has.
func Survey(ctx context.Context, repo *testrun.Repo) (programs []string, err error) {
	ran, err := repo.Run(ctx, git.EmptyTree, testrun.Script{Text: surveyScript})
	if err != nil {
		return nil, fmt.Errorf("look for programs in the sandbox: %w", err)
	}
	if ran.ExitCode != 0 {
		return nil, fmt.Errorf("look for programs in the sandbox: status %d: %s", ran.ExitCode, strings.TrimSpace(ran.Output))
	}
	return strings.Fields(string(ran.Files["programs"])), nil
}
