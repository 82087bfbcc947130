package cli

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the linker, with -X.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func (s *shell) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: noFurtherWord,
		RunE: action(func(context.Context, []string) error {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			return s.print(map[string]string{"version": version(), "go": runtime.Version(), "platform": platform},
				fmt.Sprintf("aiflow %s (%s, %s)\n", version(), runtime.Version(), platform))
		}),
	}
}
