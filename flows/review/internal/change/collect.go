package change

import (
	"context"
	"errors"
)

// Key names the repository of a request.
func Key(context.Context, Request) (string, error) { return "", errors.ErrUnsupported }

// Collect gathers the change.
func Collect(context.Context, Request) (Change, error) { return Change{}, errors.ErrUnsupported }

// Mask hides secrets.
func Mask(string) string { panic(errors.ErrUnsupported) }
