// Package pdftext takes the text out of a PDF, in the order in which it is drawn.
//
// The library parses the file and decodes its fonts. It has no limits and panics
// on damage, and its own plain text runs words together; this package fixes that.
package pdftext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ledongthuc/pdf"
)

const (
	maxPages = 2000
	// maxStreamBytes bounds one page's drawing once it is unpacked.
	maxStreamBytes = 8 << 20
	maxTextBytes   = 5 << 20
	// maxNesting bounds the tree of pages, and forms within forms.
	maxNesting = 16
)

// A refusal is panicked through the library, to end the reading of the whole file.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

func parse(file []byte) (title, text string, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			err = errDamaged
		}
	}()
	// The library knows only the header of version 1, though the rest is the same.
	if rest, ok := bytes.CutPrefix(file, []byte("%PDF-2.0")); ok {
		file = append([]byte("%PDF-1.7"), rest...)
	}
	doc, err := pdf.NewReader(bytes.NewReader(file), int64(len(file)))
	if errors.Is(err, pdf.ErrInvalidPassword) || err != nil && strings.Contains(err.Error(), "encrypt") {
		return "", "", errors.New("the PDF is encrypted")
	} else if err != nil {
		return "", "", errDamaged
	}
	r := reader{fonts: map[string]*font{}}
	r.walk(doc.Trailer().Key("Root").Key("Pages"), pdf.Value{}, 0)
	if !r.hasText {
		return "", "", errors.New("the PDF has no readable text; it may be a scan")
	}
	return doc.Trailer().Key("Info").Key("Title").Text(), r.out.String(), nil
}

var errDamaged = errors.New("the PDF is damaged, or of a kind that cannot be read")

func (r *reader) walk(node, resources pdf.Value, depth int) {
	if own := node.Key("Resources"); !own.IsNull() {
		resources = own
	}
	kids := node.Key("Kids")
	switch {
	case depth > maxNesting:
		panic(refusal{errDamaged})
	case kids.IsNull():
		r.readPage(node.Key("Contents"), resources)
	}
	for i := range kids.Len() {
		r.walk(kids.Index(i), resources, depth+1)
	}
}

func (r *reader) readPage(contents, resources pdf.Value) {
	if r.pages++; r.pages > maxPages {
		refuse("the PDF has more than the limit of %d pages", maxPages)
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			panic(cause)
		default:
			fmt.Fprintf(&r.out, "\n[the rest of page %d could not be read]", r.pages)
		}
		r.out.WriteString("\n\n")
	}()
	r.state, r.saved, r.drawn = state{page: identity(), stretch: 1}, nil, false
	if !contents.IsNull() {
		r.draw(contents, resources, 0)
	}
}

// checkSize unpacks a stream, or a list of them, without keeping it.
func checkSize(streams pdf.Value) {
	room := int64(maxStreamBytes)
	for i := range max(streams.Len(), 1) {
		stream := streams
		if streams.Kind() == pdf.Array {
			stream = streams.Index(i)
		}
		size, _ := io.CopyN(io.Discard, stream.Reader(), room+1) // damage shows when it is read
		if room -= size; room < 0 {
			refuse("a page of the PDF unpacks to more than the limit of %d MiB", maxStreamBytes>>20)
		}
	}
}
