// Package lazy compiles patterns on first use, to keep the program's start quick.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles the expression once, and panics if it is invalid.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
