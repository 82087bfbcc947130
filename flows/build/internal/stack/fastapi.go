package stack

import "regexp"

func fastAPI(App) adapter {
	return adapter{
		install: "python3 -m venv .venv\n. .venv/bin/activate\npip install -r requirements-dev.txt",
		test:    "python3 -m pytest",
		assets:  "app/assets",
		own:     "tests/test_NAME.py",
		// With the suffix, a route may be named class or import.
		route: func(route string) module {
			return module{"app/routes/" + snake(route) + "_route.py", regexp.MustCompile(`(?m)^router\s*(:[^=\n]+)?=`)}
		},
	}
}
