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
		{"on 1 April", "1,000円", "1,000円"},
		{"100 records per request", "1リクエストで100件", ""},
		{"满十年不满二十年，二百六十千瓦时", "10 年、20 年、260 度，十分重要，十四次", "十四"},
		{"8 spaces", "twelve bikes; we seize them, see https://example.org/?c=77", "twelve"},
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
		{"90 minutes", "1.5 hours, 1 hour 30 minutes, 1 h 30, 1時間30分, but not 1 hour 40 minutes", "1 hour 40 minutes"},
		{"55 × 40 × 23 cm, 2,300 feet, 8.5p", "21.7 × 15.7 × 9.1 in, etwa 700 Höhenmeter, £0.085", ""},
		{"from $131 million to $96 million", "von 131 auf 96 Mio. Dollar", ""},
		{"at 180°C, or -8 °C; half is refunded, or 50%", "about 350°F, 氷点下8℃, 5割", ""},
		{"1,500,000 people wait 2500 ms", "1,5 milyon kişi 2,5 saniye bekler, 2,6 saniye değil", "2,6"},
		{"5 minutes, 1 GB, 7 days, $49", "300 users; 1024 users; 168 users; 4,900 users", "300; 1024; 168; 4,900"},
		{"100 connections since 2021", "$100, 100% safe, $2021; five million units; two hundred buyers", "$100; 100%; $2021; five million; two hundred"},
		{"| Plan | Price in $ |\n| Pro | 20 |", "$20", ""},
		{"2 hours 15 minutes", "135 minutes", ""},
		{"15 horas y 30 minutos, 150 min, a pace of 7:30, −11 °C", "15,5 h, 2 hours and a half, 7.5 minutes, 11 degrees below zero", ""},
		{"1828°F, 115 NZD", "≈ 978 °C, 115NZD, 120NZD", "978 °C; 120"},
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
		{"7 Şubat 2019, 17:00", "7 February 2019 at 5, not 8 February 2019", "8 February 2019"},
		{"18 October at 18:00 UTC, which is 8 hours behind", "18 October, 18:00 plus 8 hours is 2:00 on 19 October", ""},
		{"at 2:30 pm and 9 a.m.", "14:30, 14 h 30, 14.30 Uhr, 午後2時30分, 9:00, 9 Uhr, 9時", ""},
		{"at 2:30 pm", "at 15:30", "15:30"},
		{"on 18 October", "am 18.10. oder 18/10", ""},
		{"2025年12月末、令和7年4月1日", "2025年12月31日、2025年4月1日、2025年12月30日", "2025年12月30日"},
		{"from 09:00 for 2 hours; 30 days from 4 March 2025", "2 hours, 09:00–11:00 or 11:30; 4 March + 30 days = 3 April 2025 or 5 April", "11:30; 5 April"},
		{"2:22:35 and 2 h 21 min 48 s", "47 seconds: 2:22:35 − 2:21:48 = 0:47", ""},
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
		{pages, "1000 pages of 4096 bytes make 4,096,000 bytes, not 4,097,000.", "4,097,000"},
		{pages, "In all €174 + €108 = €282, from 12 × €14.50 = €174 and 12 × €9 = €108.", ""},
		{"19 lb, 45,000 calls at 30 each, 441.5 and 385 million", "19 × 0.4536 ≈ 8.6 kg; 45,000 ÷ 30 = 1,500 minutes, or 25 hours; 441.5 − 385 = 56.5 million", ""},
		{"100 mg and 75 mg", "2 × 100 mg + 75 mg = 275 mg, a 28% risk", "28%"},
		{"400 mg, 340 mg, 80 mg", "That leaves 400 − 340 = 80 mg", "80 mg"},
		{"351億円、286億円、1828°F、昭和48年", "351億円−286億円＝65億円、(1828°F−32)÷1.8≒998℃、1973年、三百点", "三百"},
		{pages, "It runs 24/7.", "24; 7"},
	})
}

func TestAnyTextIsReadWithinItsBounds(t *testing.T) {
	parts := strings.Split("1|23|000|2019|.|,|-|/|:| | |(|)|×|+|=|%|$|€|m|h|km|万|年|月|時|^|²|½|may|two|x|v|°|F|pm|two |half |3 May 2019|and |十|million|hours |令和|−|\n|\xff", "|")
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
