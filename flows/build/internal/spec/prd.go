package spec

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const largestPRD = 1 << 20

// ReadPRD returns the same text however an editor saved it.
func ReadPRD(data []byte) (string, error) {
	if len(data) > largestPRD {
		return "", errors.New("it is larger than the limit of 1 MiB: give only the requirements, as text")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 || bytes.HasPrefix(data, []byte("%PDF-")) || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return "", errors.New("it is not Markdown or plain text: save or export it as one of those")
	}
	if !utf8.Valid(data) {
		return "", errors.New("its encoding is not supported: save it as UTF-8")
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	text := strings.Trim(strings.Join(lines, "\n"), "\n")
	if text == "" {
		return "", errors.New("it is empty")
	}
	return text, nil
}
