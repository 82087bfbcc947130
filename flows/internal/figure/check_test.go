package figure

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Each case is a source, a text, and the figures of the text that are missing.
func wantMissing(t *testing.T, cases [][3]string) {
	t.Helper()
	for _, c := range cases {
		if got := List(Missing(c[1], c[0])); got != c[2] {
			t.Errorf("%q against %q: missing %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestNotations(t *testing.T) {
	wantMissing(t, [][3]string{
		{"rated 4.5 of 5, and 1 mm thick", "2 out of 5, 7 mm, $9,999", "2; 7 mm; $9,999"},
		{"every 1,000 pages, in 1.5 seconds", "alle 1.000 Seiten, 1 000 pages, 1000, 1千, in 1,5 s, １．５秒", ""},
		{"every 1,000 pages", "every 100 pages, or 1,001", "100; 1,001"},
		{"$1,234.50", "1.234,50 $ and USD 1234.5, but not €1,234.50", "€1,234.50"},
		{"15 million users", "15,000,000, 15M, 15 Mio., 1500万, but not 15 billion or 15", "15 billion; 15"},
		{"12,300 people, 1.1 million", "1万2300人, 1,100,000", ""},
		{"users in three regions", "3 regions, drei Regionen; two sources agree; one of them", ""},
		{"users in three regions for 2 years", "four regions for five years", "four; five years"},
		{"down to -5 degrees, sales −3%", "−5 °C and 3% less, not 5 degrees", "5 degrees"},
		{"from 5-10 km", "5 km to 10 km", ""},
		{"10^6 candela", "10⁶ or 1,000,000, not 106 or 10", "106; 10"},
		{"version 3.45.1", "v3.45.1, 3.45, but not 3.45.2 or v3.46", "3.45.2; 3.46"},
		{"1½ cups", "1.5 cups", ""},
		{"٢٥ ريال", "25", ""},
		{"Nothing is counted.", "sqlite3, x86_64, SHA-256, IPv6, 2FA, 3D, 5G and H2O", ""},
		{"Use sqlite3.", "SQLite 3", ""},
	})
}

func TestUnitsAndRounding(t *testing.T) {
	wantMissing(t, [][3]string{
		{"waits 5000 ms", "5 seconds, 5 s, 5秒", ""},
		{"waits 30 seconds", "30 minutes", "30 minutes"},
		{"keeps 5 GB", "5 days", "5 days"},
		{"128MB", "128 MiB, 128 Mo, 0.13 GB", ""},
		{"26.2 miles at 350 °F", "42 km, 42,2 km, 177 °C, 180 °C, but not 45 km or 200 °C", "45 km; 200 °C"},
		{"90 minutes", "1.5 hours, 1 hour 30 minutes, 1 h 30, 1時間30分, but not 1 hour 40 minutes", "1 hour; 40 minutes"},
		{"2 hours 15 minutes", "135 minutes", ""},
		{"once a week", "every 7 days", ""},
		{"1,187 people paid €89.99", "about 1,200 people paid €90", ""},
		{"1,187 people in 2019, rated 4.5", "1,200 people in 2020, rated 5", "1,200; 2020; 5"},
	})
}

func TestDatesAndTimes(t *testing.T) {
	wantMissing(t, [][3]string{
		{"released 2019-02-07", "7. Februar 2019, February 7th, 2019, le 7 février, 07.02.2019, 2/7/2019, 2019年2月7日, Feb. 2019, in 2019", ""},
		{"on 7 February 2019", "2019-02-07, 2月7日, 7 de febrero de 2019", ""},
		{"on 7 February 2019", "7 March 2019, 2019-02-08, 2020年2月7日", "7 March 2019; 2019-02-08; 2020年2月7日"},
		{"Report 2024. It opens on May 3.", "3 May 2024", ""},
		{"3–5 May 2024", "from 3 May to 5 May", ""},
		{"7 lutego 2019", "7 February 2019", ""},
		{"at 2:30 pm and 9 a.m.", "14:30, 14 h 30, 14.30 Uhr, 午後2時30分, 9:00, 9 Uhr, 9時", ""},
		{"at 2:30 pm", "at 15:30", "15:30"},
		{"a 16 by 9 screen", "16:9", ""},
	})
}

func TestArithmetic(t *testing.T) {
	const pages = "a checkpoint at 1000 pages of 4096 bytes; plans at €9 and €14.50, with 19% tax"
	wantMissing(t, [][3]string{
		{pages, "1000 × 4096 = 4,096,000 bytes, about 4 MB", ""},
		{pages, "About 4.1 MB (1000 pages × 4096 bytes).", ""},
		{pages, "1000 × 4096 = 4,960,000", "4,960,000"},
		{pages, "1000 × 8192 = 8,192,000", "8192; 8,192,000"},
		{pages, "12 months × €9/month = €108, and €108 + 19% = €128.52, or 108 × 1.19 ≈ 129", ""},
		{pages, "12 × €9 = €110", "€110"},
		{pages, "(14,50 € − 9 €) × 12 = 5,50 € × 12 = 66 €", ""},
		{pages, "€9 + €14.50 * 2 = €38, not €47", "€47"},
		{pages, "€9 ÷ €14.50 ≈ 62%, and 19% of €9 = €1.71", ""},
		{pages, "12 × 12 = 144", "12; 144"},
		{pages, "It runs 24/7.", "24; 7"},
	})
}

func TestAnyTextIsReadWithinItsBounds(t *testing.T) {
	parts := strings.Split("1|23|000|2019|.|,|-|/|:| | |(|)|×|+|=|%|$|€|m|h|km|万|年|月|時|^|²|½|may|two|x|v|°|F|pm|\n|\xff", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var out strings.Builder
		for range 1 + random.IntN(10) {
			out.WriteString(parts[random.IntN(len(parts))])
		}
		text := out.String()
		if missing := Missing(text, text); missing != nil {
			t.Errorf("%q lacks its own %q", text, List(missing))
		}
		for _, f := range Missing(text, "1 and 23") {
			if text[f.From:f.To] != f.Text {
				t.Errorf("%q: %+v", text, f)
			}
		}
	}
}

func BenchmarkMissing(b *testing.B) {
	for _, unit := range []string{"1.", "9 × 9 = 81. ", "7 km ", "(", "１万"} {
		for _, size := range []int{16 << 10, 128 << 10} {
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				for b.Loop() {
					Missing(strings.Repeat(unit, size/len(unit)), strings.Repeat("9 miles in 2019. ", 500))
				}
			})
		}
	}
}
