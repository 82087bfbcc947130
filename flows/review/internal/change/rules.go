package change

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/goccy/go-yaml"

	"aiflow/core/guard"
	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
)

// RulesFile is where a repository keeps its Rules.
const RulesFile = ".aiflow.yaml"

// Rules are a repository's own settings for its reviews. They come from the base, so no change loosens its own.
type Rules struct {
	// Skip has patterns of paths that are not reviewed. Include beats it, and the rule for vendored code.
	Skip    []string `yaml:"skip"`
	Include []string `yaml:"include"`
	// MinSeverity hides the findings below it.
	MinSeverity string `yaml:"min_severity"`
	// AllowSecrets has patterns of paths, lines as PATH:LINE, and the ids of findings.
	AllowSecrets []string `yaml:"allow_secrets"`
}

// readRules goes on without a file that is broken, since the change under review may be its repair.
func (c *Change) readRules(ctx context.Context) error {
	data, err := c.Base.Read(ctx, RulesFile)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = c.Base.Read(ctx, ".aiflow.yml")
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if c.Rules, err = parseRules(data); err != nil {
		c.Rules = Rules{}
		c.Notes = append(c.Notes, fmt.Sprintf("%s was not used: %s", RulesFile, snip.Start(guard.Mask(yaml.FormatError(err, false, false)), 300)))
	}
	return nil
}

func parseRules(data []byte) (Rules, error) {
	const mostBytes = 64 << 10
	if len(data) > mostBytes {
		return Rules{}, errors.New("it is larger than 64 KiB")
	}
	text, err := decode(data)
	var file struct {
		Review Rules `yaml:"review"`
	}
	if err == nil && len(bytes.TrimSpace(data)) > 0 {
		err = yaml.UnmarshalWithOptions([]byte(text), &file, yaml.Strict())
	}
	r := file.Review
	r.MinSeverity = strings.ToLower(r.MinSeverity)
	if !slices.Contains([]string{"", "blocker", "major", "minor", "info"}, r.MinSeverity) {
		err = cmp.Or(err, fmt.Errorf("min_severity is %q, and must be blocker, major, minor or info", r.MinSeverity))
	}
	for _, pattern := range slices.Concat(r.Skip, r.Include, r.AllowSecrets) {
		if strings.HasPrefix(pattern, "!") {
			err = cmp.Or(err, fmt.Errorf("%q starts with a !, which is not supported: list it under include", pattern))
		} else if !doublestar.ValidatePattern(pattern) {
			err = cmp.Or(err, fmt.Errorf("%q is not a valid pattern", pattern))
		}
	}
	return r, err
}

// Matches says whether a path, or a folder above it, fits one of the patterns. As in .gitignore,
// a pattern with no slash before its end fits at any depth.
func Matches(name string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		// A path may have brackets of its own, as in app/[id].
		if strings.HasPrefix(name+"/", strings.Trim(pattern, "/")+"/") {
			return true
		}
		if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
	})
}

// Allows says whether a secret is waived.
func (r Rules) Allows(s Secret, id string) bool {
	return slices.Contains(r.AllowSecrets, id) || slices.Contains(r.AllowSecrets, fmt.Sprintf("%s:%d", s.Path, s.Line)) || Matches(s.Path, r.AllowSecrets...)
}

// skipByRules sets aside vendored code and what the repository asks to skip. A file that moves there is still read.
func (c *Change) skipByRules(ctx context.Context) error {
	var paths []string
	for _, f := range c.Files {
		paths = append(paths, f.Path, cmp.Or(f.OldPath, f.Path))
	}
	marked, err := c.Base.Marked(ctx, "linguist-vendored", slices.Compact(paths))
	reason := func(name string) string {
		switch {
		case Matches(name, c.Rules.Include...), name == RulesFile, name == ".aiflow.yml":
		case Matches(name, c.Rules.Skip...):
			return "by " + RulesFile
		case marked[name], lang.InFolder(name, "node_modules", "third_party", "third-party", "bower_components", "Pods"), vendorFolder().MatchString(name):
			return "vendored"
		}
		return ""
	}
	for i, f := range c.Files {
		if skip := reason(f.Path); f.Skip == "" && skip != "" && reason(cmp.Or(f.OldPath, f.Path)) != "" {
			c.Files[i].Skip, c.Files[i].Unread = skip, ""
		}
	}
	return err
}

// vendorFolder leaves out a part of the project's own that deals with vendors.
var vendorFolder = lazy.Regexp(`^vendor/|/vendor/\w+\.\w+/|(^|/)(assets|static|public|js|javascripts|css)/vendor/`)
