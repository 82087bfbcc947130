package testrun

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// maxDepth bounds the titles that each case repeats.
const maxDepth = 100

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type junitCase struct {
	Name     string      `xml:"name,attr"`
	Class    string      `xml:"classname,attr"`
	File     string      `xml:"file,attr"`
	Status   string      `xml:"status,attr"`
	Failures []junitNote `xml:"failure"`
	Errors   []junitNote `xml:"error"`
	Skipped  *junitNote  `xml:"skipped"`
}

// parseJUnit reads JUnit XML: one document or several in a row, with any text before and between them.
func parseJUnit(data []byte) report {
	var r report
	for {
		start := bytes.Index(data, []byte("<testsuite"))
		if start < 0 {
			return r
		}
		if declaration := bytes.LastIndex(data[:start], []byte("<?xml")); declaration >= 0 {
			start = declaration
		}
		source := bytes.NewReader(data[start:])
		decoder := xml.NewDecoder(escapeless{source})
		decoder.CharsetReader = charset.NewReaderLabel
		if r.Complete = r.readSuites(decoder); !r.Complete {
			return r
		}
		data = data[len(data)-source.Len():]
	}
}

// escapeless blanks the escapes of colour codes, which runners copy into a report though XML
// forbids them. It gives a byte at a time, so that no decoder reads past its document's end.
type escapeless struct{ text *bytes.Reader }

func (e escapeless) ReadByte() (byte, error) {
	c, err := e.text.ReadByte()
	if c == 0x1b {
		c = ' '
	}
	return c, err
}

func (e escapeless) Read(p []byte) (n int, err error) {
	if len(p) > 0 {
		if p[0], err = e.ReadByte(); err == nil {
			n = 1
		}
	}
	return n, err
}

func (r *report) readSuites(decoder *xml.Decoder) (complete bool) {
	var open []string
	for {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		switch element := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				r.Faults = append(r.Faults, fault{Message: fmt.Sprintf("the report nests more than %d suites", maxDepth)})
				return false
			}
			if element.Name.Local != "testcase" {
				name := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == "name" })
				if open = append(open, ""); name >= 0 && element.Name.Local == "testsuite" {
					open[len(open)-1] = element.Attr[name].Value
				}
				continue
			}
			var c junitCase
			if decoder.DecodeElement(&c, &element) != nil {
				return false
			}
			r.addJUnit(c, open)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 0 {
				return true
			}
		}
	}
}

func (r *report) addJUnit(j junitCase, suites []string) {
	c := reportCase{Where: j.File, Status: Passed}
	var message strings.Builder
	for _, note := range slices.Concat(j.Failures, j.Errors) {
		message.WriteString(cmp.Or(strings.TrimSpace(note.Text), note.Message) + "\n")
		c.Status, c.Message = Failed, message.String()
	}
	if c.Status == Passed && (j.Skipped != nil || j.Status == "notrun" || j.Status == "skipped" || j.Status == "disabled") {
		c.Status = Skipped
	}
	switch {
	case len(j.Errors) > 0 && j.Errors[0].Message == "collection failure", strings.HasSuffix(j.Name, " failed]"), j.Name == "TestMain":
		r.Faults = append(r.Faults, fault{j.File, j.Name + ": " + c.Message})
		return
	case isFile(j.Name):
	case isFile(j.Class):
		c.Where = j.Class
	// Node gives every case the class "test".
	case j.Class != "" && j.Class != "test":
		c.Titles = []string{j.Class}
	default:
		c.Titles = slices.DeleteFunc(slices.Clone(suites), func(name string) bool { return name == "" })
	}
	c.Titles = append(c.Titles, j.Name)
	r.add(c)
}
