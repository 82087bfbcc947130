package lang

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// Each case lists the names that are code, and so leaves out those in strings, comments and JSX text.
func TestOnlyCodeHasNames(t *testing.T) {
	for _, c := range []struct{ path, source, names string }{
		{"a.go", "a(`no\\`, '\"', b) // no\n/* no */ c", "a b c"},
		{"a.py", "a('''no\n'no''', \"no\\\"no\") # no\nb // c \\\n  + d", "a b c d"},
		{"a.rs", `a::<'b>(r#"no"no"#, '"', '\'', c, "no` + "\n" + `no", &'d e)`, "a b c d e"},
		{"a.c", "a('no') /* no */ b // no", "a b"},
		{"a.js", "a(`no ${b(`no ${c}`)} no`, /no['/]no/, d / e / f)", "a b c d e f"},
		{"a.js", "a(\"unclosed\nb('no')", "a b unclosed"},

		{"a.js", "a(<p>Don't</p>).b('no')", "a b p"},
		{"a.jsx", "a(<p>'no \"no `no</p>, b)\nc(`no`)", "a b c p"},
		{"a.tsx", "a(<p>no // no /* no</p>, b) /* no */", "a b p"},
		{"a.tsx", "a(<p>no {b('}')} no {/* no */} {c && <i>it's</i>}</p>, d)", "a b c d i p"},
		{"a.tsx", "a(<B c=\"no\\\" d='no\nno' {...e} // no\n f-g />, h)", "B a c d e f g h"},
		{"a.tsx", "a(<><B.C>it's</B.C> 1) no :( </>, d)", "B C a d"},
		{"a.tsx", "a(<B<C<D>, 'no'> e>it's</B>, f)", "B C D a e f"},
		{"a.jsx", "export default <p>it's</p>; a('no')", "a default export p"},
		{"a.jsx", "a(<p><b>it's</p>, c)", "a b c p"},

		{"a.ts", "a(<T>b, 'no', c < d, e > /no/, '</T>')", "T a b c d e"},
		{"a.tsx", "a = <T,>(b: T) => c('no')", "T a b c"},
		{"a.tsx", "a = <T extends { b: C<D> }>(e: T) => f('no')", "C D T a b e extends f"},
		{"a.tsx", "a: <T>(b: T) => C<T>; d(<p>it's</p>)", "C T a b d p"},
		{"a.js", "a++<b; c('no', d <p, e> f, g.in <p> h, '</p></b>')", "a b c d e f g h in p"},
	} {
		if got := strings.Join(slices.Sorted(maps.Keys(Names(c.path, c.source))), " "); got != c.names {
			t.Errorf("%s: %s\n got %s\nwant %s", c.path, c.source, got, c.names)
		}
	}
}
