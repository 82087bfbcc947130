package stack

import "regexp"

func goHTTP(App) adapter {
	return adapter{
		install: "go mod download",
		build:   "go build -o bin/app .",
		test:    "go test ./...",
		assets:  "assets",
		own:     "internal/api/NAME_test.go",
		// With the suffix, Go builds the file of a route named speed-test or app-ios.
		route: func(route string) module {
			return module{"internal/api/" + snake(route) + "_route.go", regexp.MustCompile(`(?m)^func \((\w+ )?\*API\) route` + pascal(route) + `\(\) \{`)}
		},
	}
}
