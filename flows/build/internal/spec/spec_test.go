package spec

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAPRDReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "# Café\n\n- take orders"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{clean, crlf, "\uFEFF" + crlf, utf16, strings.ReplaceAll(clean, "\n", " \r"), "\n" + clean + "\n\n"} {
		if got, err := ReadPRD([]byte(saved)); got != clean || err != nil {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
}

func TestWhatIsNoPRDIsRefused(t *testing.T) {
	if _, err := ReadPRD([]byte(strings.Repeat("a", 1<<20))); err != nil {
		t.Error(err)
	}
	for saved, want := range map[string]string{
		strings.Repeat("a", 1<<20+1): "1 MiB", "\uFEFF \r\n": "empty", "caf\xe9": "UTF-8",
		"%PDF-1.7": "plain text", "PK\x03\x04\x00": "plain text", `{\rtf1`: "plain text",
	} {
		if _, err := ReadPRD([]byte(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: want %q, got %v", saved, want, err)
		}
	}
}

func TestATestNamesCriteriaInAnyLanguage(t *testing.T) {
	for name, want := range map[string][]string{
		"AC3 adds": {"AC3"}, "TestAC12Adds": {"AC12"}, "test_ac3_and_ac04": {"AC3", "AC4"}, "a.js > AC-1, AC2": {"AC1", "AC2"},
		"TestHMAC256": nil, "test_mac3": nil,
	} {
		if got := Mentioned(name); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestASpecIsChecked(t *testing.T) {
	for want, spoil := range map[string]func(*Spec){
		"spell the name":     func(s *Spec) { s.Name = "../up" },
		"at least one":       func(s *Spec) { s.Features = nil },
		"from 1 to":          func(s *Spec) { s.Epics = nil },
		"criterion is empty": func(s *Spec) { s.Epics[0].Criteria[0] = " " },
		"at most 5":          func(s *Spec) { s.Questions = make([]Question, 6) },
	} {
		s := Spec{Title: "Todo", Name: "Todo App", Features: []string{"lists"}, Epics: []Epic{{Criteria: []string{"It lists."}}}}
		if err := s.Check(); err != nil {
			t.Fatal(err)
		}
		spoil(&s)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestANameThatPythonHasTakenIsLengthened(t *testing.T) {
	for name, want := range map[string]string{"calendar": "calendar-app", "lambda": "lambda-app", "slugify": "slugify", "Number  Doubler_2": "number-doubler-2"} {
		if got := (Spec{Name: name}).Settled().Name; got != want {
			t.Errorf("%s becomes %s", name, got)
		}
	}
}
