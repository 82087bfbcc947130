package pdftext

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func sample(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name + ".pdf")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestReadsWhatRealProducersWrite(t *testing.T) {
	const pages = "The kiln's first firing reaches 1,280 degrees, and the finished glaze sets overnight while the café next door stays open. " +
		"A second page holds the cooling schedule."
	for name, want := range map[string]struct{ title, text string }{
		"groff":       {"", pages},
		"ghostscript": {"", pages},
		"reportlab":   {"Firing notes", pages},
		"fpdf2":       {"Firing notes", pages + " Печь остывает всю ночь."},
	} {
		title, text, err := Read(t.Context(), sample(t, name))
		text = strings.NewReplacer("ﬁ", "fi", "’", "'").Replace(strings.Join(strings.Fields(text), " "))
		if err != nil || title != want.title || text != want.text {
			t.Errorf("%s: got %q, %q, %v", name, title, text, err)
		}
	}
}

// build returns a PDF whose second object is its tree of pages.
func build(objects ...string) []byte {
	objects = append([]string{"<</Type/Catalog/Pages 2 0 R>>"}, objects...)
	file := "%PDF-2.0\n"
	table := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", file, table, len(objects)+1, len(file))
}

func onePage(drawing string) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(drawing))
	w.Close()
	return build("<</Kids[3 0 R]/Resources<</Font<</F<</Subtype/Type1>>>>>>>>", "<</Contents 4 0 R>>",
		fmt.Sprintf("<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", packed.Len(), &packed))
}

func TestADamagedPageGivesWhatItHas(t *testing.T) {
	_, text, err := Read(t.Context(), onePage("BT /F 10 Tf [(Ke)20(rned)-300(words)]TJ end (lost)Tj"))
	if want := "Kerned words\n[the rest of page 1 could not be read]\n\n"; err != nil || text != want {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestNamesWhatItCannotRead(t *testing.T) {
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"a password":        {sample(t, "locked"), "encrypted"},
		"no text":           {sample(t, "drawing"), "may be a scan"},
		"cut short":         {sample(t, "groff")[:900], "damaged"},
		"empty":             {nil, "damaged"},
		"pages in a circle": {build("<</Kids[2 0 R]>>"), "damaged"},
		"too many pages":    {build("<</Kids["+strings.Repeat("3 0 R ", maxPages+1)+"]>>", "<<>>"), "limit of 2000 pages"},
		"a huge page":       {onePage(strings.Repeat(" ", maxStreamBytes+1)), "limit of 8 MiB"},
		"a huge table":      {[]byte("%PDF-1.7\n1 0 obj\n<</Type/XRef/Size 90000000000/W[1 1 1]/Length 0>>\nstream\n\nendstream\nendobj\nstartxref\n9\n%%EOF\n"), "limit of 128 MiB"},
		"endless nesting":   {build(strings.Repeat("[", 4<<20)), "damaged"},
	} {
		if _, _, err := Read(t.Context(), c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Read(ctx, sample(t, "groff")); !errors.Is(err, context.Canceled) {
		t.Errorf("after the end of its context, got %v", err)
	}
}

func TestDamageGivesTextOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"groff", "ghostscript", "reportlab", "fpdf2"} {
		for range 100 {
			file := sample(t, name)
			for range 3 {
				file[random.IntN(len(file))] = byte(random.Uint32())
			}
			if _, text, err := Read(t.Context(), file); (text == "") == (err == nil) {
				t.Fatalf("%s: got %q, %v", name, text, err)
			}
		}
	}
}
