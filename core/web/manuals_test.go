package web

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"aiflow/core/internal/fetch"
)

var manualsOffset = flag.Int("manuals.offset", 0, "take the pages this many places after the usual ones")

// A manual is a Debian package. Its main text is what its generator puts in
// the container, without the parts that the generator marks as navigation.
type manual struct{ generator, folder, container, navigation string }

var manuals = []manual{
	{"DocBook", "postgresql-doc-15", "body", ".navheader, .navfooter"},
	{"Sphinx", "python3.11-doc", "div.body", ".headerlink"},
	{"Doxygen", "libeigen3-doc", "div.contents", ".lineno, .ttc"},
	{"Javadoc", "libcommons-lang3-java-doc", "main", ".source-line-no"},
	{"Texinfo", "octave-doc", "body", "div.header"},
	{"AsciiDoc", "git-doc", "body", "#footer"},
	{"MkDocs", "mkdocs-doc", "[role=main]", ".headerlink"},
	{"Apache's own", "apache2-doc", "#page-content", ".top, .permalink"},
}

// Of each manual's pages with 100 words or more, 40 are taken at even steps in the order of their paths.
func TestMainTextOfRealManuals(t *testing.T) {
	const perManual = 40
	root := os.Getenv("AIFLOW_MANUALS")
	if root == "" {
		t.Skip("needs AIFLOW_MANUALS, a folder of unpacked documentation packages")
	}
	for _, m := range manuals {
		paths := m.pages(t, root)
		// Many sites call every page an article.
		for variant, meta := range map[string]string{"": "", "-as-an-article": `<meta property="og:type" content="article">`} {
			t.Run(m.generator+variant, func(t *testing.T) {
				count := min(perManual, len(paths))
				var kept, precision float64
				leastKept, leastPrecise := worst{share: 2}, worst{share: 2}
				for i := range count {
					path := paths[(i*len(paths)/count+*manualsOffset)%len(paths)]
					body, main := m.read(t, path)
					page, err := extract(t.Context(), fetch.Response{ContentType: "text/html", Body: append(body, meta...)})
					if err != nil {
						t.Fatalf("%s: %v", path, err)
					}
					got, want := shingles(withoutListNumbers(page.Text)), shingles(withoutListNumbers(main))
					kept += leastKept.note(path, share(want, got)) / float64(count)
					precision += leastPrecise.note(path, share(got, want)) / float64(count)
				}
				t.Logf("%d of %d pages: kept %.3f (least %.3f, %s), precision %.3f (least %.3f, %s)",
					count, len(paths), kept, leastKept.share, leastKept.page, precision, leastPrecise.share, leastPrecise.page)
				if !(kept >= 0.95 && precision >= 0.9) {
					t.Error("want 0.95 kept, at a precision of 0.9")
				}
			})
		}
	}
}

type worst struct {
	page  string
	share float64
}

func (w *worst) note(path string, share float64) float64 {
	if share < w.share {
		*w = worst{filepath.Base(path), share}
	}
	return share
}

func (m manual) pages(t *testing.T, root string) (paths []string) {
	err := filepath.WalkDir(filepath.Join(root, m.folder), func(path string, file fs.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() && strings.HasSuffix(path, ".html") {
			if _, main := m.read(t, path); len(strings.Fields(main)) >= 100 {
				paths = append(paths, path)
			}
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d pages: %v", len(paths), err)
	}
	return paths
}

func (m manual) read(t *testing.T, path string) (body []byte, main string) {
	body, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(decode(fetch.Response{Body: body})))
	if err != nil {
		t.Fatal(err)
	}
	container := doc.Find(m.container).First()
	container.Find("script, style, " + m.navigation).Remove()
	for _, n := range container.Find("p, div, li, dt, dd, td, th, pre, br, h1, h2, h3, h4, h5, h6, caption, summary, section").Nodes {
		n.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: "\n"}, n)
		n.AppendChild(&html.Node{Type: html.TextNode, Data: "\n"})
	}
	return body, container.Text()
}

// withoutListNumbers drops the numbers that a browser draws, and Markdown writes.
func withoutListNumbers(text string) string {
	return regexp.MustCompile(`(?m)^[ >-]*\d+\. `).ReplaceAllString(text, "")
}
