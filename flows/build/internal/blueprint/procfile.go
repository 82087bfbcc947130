package blueprint

import "strings"

// Procfile holds the two commands that workers may have to fix.
const Procfile = "Procfile"

// With returns the commands with a Procfile's release and web in place of Migrate and Start.
func (c Commands) With(procfile []byte) Commands {
	for line := range strings.Lines(strings.TrimPrefix(string(procfile), "\uFEFF")) {
		switch process, command, _ := strings.Cut(line, ":"); strings.TrimSpace(process) {
		case "release":
			c.Migrate = strings.TrimSpace(command)
		case "web":
			c.Start = strings.TrimSpace(command)
		}
	}
	return c
}
