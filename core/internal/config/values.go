package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize/english"
)

// Set parses text into a string, bool, number or duration. The YAML file, the
// environment and flags all go through it, so they accept the same spellings.
// Its errors do not repeat the text, which may be a secret in the wrong place.
func Set(into reflect.Value, text string) error {
	switch {
	case IsDuration(into.Type()):
		d, err := parseDuration(text, into.Type() == reflect.TypeFor[Period]())
		if err != nil {
			return err
		}
		into.SetInt(int64(d))
	case into.Kind() == reflect.String:
		if closed, ok := reflect.TypeAssert[interface{ Choices() []string }](into); ok {
			if text = strings.ToLower(text); !slices.Contains(closed.Choices(), text) {
				return errors.New("expected " + english.WordSeries(closed.Choices(), "or"))
			}
		}
		into.SetString(text)
	case into.Kind() == reflect.Bool:
		yes := slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(text))
		if !yes && !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(text)) {
			return errors.New("expected true or false")
		}
		into.SetBool(yes)
	case into.CanInt():
		n, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, into.Type().Bits())
		if err != nil {
			return errors.New("expected a whole number")
		}
		into.SetInt(n)
	case into.CanFloat():
		f, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
		if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
			return errors.New("expected a number, such as 0.5")
		}
		into.SetFloat(f)
	default:
		return fmt.Errorf("a setting cannot be of type %s", into.Type())
	}
	return nil
}

// IsDuration says whether a type is a length of time.
func IsDuration(t reflect.Type) bool {
	return t == reflect.TypeFor[time.Duration]() || t == reflect.TypeFor[Period]()
}

// NamesFile says whether a value is the path of a file on this host.
func NamesFile(v reflect.Value) bool {
	path, ok := reflect.TypeAssert[interface{ IsFile() bool }](v)
	return ok && v.Kind() == reflect.String && v.Len() > 0 && path.IsFile()
}

// Anchor makes a value that names a file absolute, so that it means the same
// to whichever process resumes the run. It leaves other values alone.
func Anchor(v reflect.Value, dir, home string) {
	if !NamesFile(v) || filepath.IsAbs(v.String()) || strings.Contains(v.String(), "://") {
		return
	}
	if rest, ok := strings.CutPrefix(v.String(), "~/"); ok && home != "" {
		v.SetString(filepath.Join(home, rest))
		return
	}
	v.SetString(filepath.Join(dir, v.String()))
}

// Nearest returns the candidate that word may be a misspelling or a part of, or "" if none is close.
func Nearest(word string, candidates []string) string {
	const longestCompared = 64
	word = strings.ToLower(word[:min(len(word), longestCompared)])
	nearest, least := "", max(2, len(word)/3)+1
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(word, candidate)
		if len(word) > 2 && strings.Contains(candidate, word) || word != "" && strings.HasPrefix(candidate, word) {
			distance = min(distance, 2)
		}
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// Suggest words the next step after an unknown name: the nearest candidate, or else all of them.
func Suggest(word string, candidates []string) string { return suggestWithin("", word, candidates) }

// suggestWithin gives the nearest key by its whole path.
func suggestWithin(parent, word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return fmt.Sprintf("did you mean %q?", within(parent, nearest))
	}
	return "expected " + cmp.Or(english.WordSeries(candidates, "or"), "none")
}

// NoteMisspeltAgents notes each key under agents that is nearly a known name.
// It can be no error, since the config may define agents of its own.
func (c *Config) NoteMisspeltAgents(known []string) {
	for name := range c.Agents {
		nearest := Nearest(name, known)
		if distance := levenshtein.ComputeDistance(name, nearest); nearest != "" && distance > 0 && (distance <= 2 || strings.HasSuffix(nearest, "-"+name)) {
			c.Notes = append(c.Notes, fmt.Sprintf("%s: agents.%s names no built-in agent; did you mean %q?", c.Path, name, nearest))
		}
	}
}
