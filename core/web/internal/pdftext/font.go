package pdftext

import "github.com/ledongthuc/pdf"

// A font remembers its glyphs, each of which the library looks up at length.
type font struct {
	encoding pdf.TextEncoding
	// codeBytes of a string make one glyph.
	codeBytes int
	texts     map[string]string
	// widths are in thousandths of the font's size.
	widths     map[int]float64
	usualWidth float64
}

func newFont(v pdf.Value) *font {
	if table := v.Key("ToUnicode"); table.Kind() == pdf.Stream {
		checkSize(table)
	}
	f := &font{encoding: (&pdf.Font{V: v}).Encoder(), codeBytes: 1, texts: map[string]string{}, widths: map[int]float64{}, usualWidth: 500}
	if v.Key("Subtype").Name() == "Type0" {
		f.readWide(v.Key("DescendantFonts").Index(0))
		return f
	}
	scale := 1.0
	if own := v.Key("FontMatrix"); own.Len() > 0 {
		scale = 1000 * own.Index(0).Float64()
	}
	first, widths := int(v.Key("FirstChar").Int64()), v.Key("Widths")
	for i := range min(widths.Len(), 256) {
		f.widths[first+i] = scale * widths.Index(i).Float64()
	}
	return f
}

// readWide reads widths that come as "first [w w ...]" or as "first last w".
func (f *font) readWide(v pdf.Value) {
	const codes = 1 << 16
	f.codeBytes, f.usualWidth = 2, 1000
	if usual := v.Key("DW"); !usual.IsNull() {
		f.usualWidth = usual.Float64()
	}
	list := v.Key("W")
	for i, room := 0, codes; i+1 < list.Len(); i += 2 {
		first, next := int(list.Index(i).Int64()), list.Index(i+1)
		count, width := next.Len(), func(n int) float64 { return next.Index(n).Float64() }
		if next.Kind() != pdf.Array {
			same := list.Index(i + 2).Float64()
			count, width = int(next.Int64())-first+1, func(int) float64 { return same }
			i++
		}
		for n := 0; n < count && room > 0; n, room = n+1, room-1 {
			f.widths[first+n] = width(n)
		}
	}
}

func (f *font) glyph(code string) (text string, width float64) {
	text, known := f.texts[code]
	if !known {
		text = f.encoding.Decode(code)
		f.texts[code] = text
	}
	number := 0
	for _, b := range []byte(code) {
		number = number<<8 | int(b)
	}
	if width, known = f.widths[number]; !known {
		width = f.usualWidth
	}
	return text, width
}
