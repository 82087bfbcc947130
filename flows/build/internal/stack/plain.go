package stack

import "aiflow/flows/build/internal/blueprint"

// plain is a library or a command-line program. It has no dependencies, and so no install.
func plain(a App) adapter {
	switch a.Stack {
	case blueprint.Go:
		return adapter{build: "go build ./...", test: "go test ./...", assets: "assets", own: "main.go for a program, packages under internal/, NAME_test.go beside the code"}
	case blueprint.Python:
		return adapter{test: "python3 -m unittest discover -s tests", assets: a.Package() + "/assets", own: a.Package() + "/__main__.py for a program, modules beside it, tests/test_NAME.py"}
	}
	return adapter{test: "npm test", assets: "assets", own: "cli.js for a program, src/NAME.js, test/NAME.test.js"}
}
