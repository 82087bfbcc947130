package cite

import "testing"

func TestWordsThatNoSourceHasStayButAreNoQuotation(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{Question: `Why "database is locked"?`}, [][2]string{
		{`It has "only ONE writer at a time", or "only one … at a time" [WAL].`, `It has "only ONE writer at a time", or "only one … at a time" [1].`},
		{`You see "database is locked" [WAL].`, `You see "database is locked" [1].`},
		{`It has "many writers at once", “a b c”, « a b c », „a b c“, 「没有这句话」 and 'it's a b' [WAL].`,
			"It has *many writers at once*, *a b c*, *a b c*, *a b c*, *没有这句话* and *it's a b* [1]."},
		{`The subject is "Re: your **late** order!" [WAL].`, `The subject is Re: your **late** order! [1].`},
		{`A "magic mode", the users' and the owners' wish [WAL].`, `A *magic mode*, the users' and the owners' wish [1].`},
		{`You see "relation "users" does not exist" or "no user "bob"" [WAL].`, `You see relation "users" does not exist or no user "bob" [1].`},
		{`It has "only [never] one writer", "[it kills pets]" and "at a time … only one" [WAL].`, `It has *only [never] one writer*, [*it kills pets*] and *at a time … only one* [1].`},
		{`[WAL] says "this is never closed`, "[1] says *this is never closed*"},
		{"The page says [WAL]:\n\n> Many write\n> at once.", "The page says [1]:\n\nMany write\nat once.\n\n*(not a quotation from the source)*"},
		{"> Many write at once. [WAL]", "Many write at once. [1]\n\n*(not a quotation from the source)*"},
		{"> There is only one\n> writer at a time. [WAL]", "> There is only one\n> writer at a time. [1]"},
		{"> There is only one writer\n> — the manual", same},
	})
	const story = "She turned the page. \"What a long day,\" she said.\n\n> A line of a poem"
	wantEdits(t, nil, Rules{}, [][2]string{{story, same}, {`The manual says "many write at once" [3].`, "The manual says *many write at once* [?]."}})
	wantEdits(t, nil, Rules{Researched: true}, [][2]string{{`Ein Historiker sagte „er war ein Pirat“.`, "Ein Historiker sagte *er war ein Pirat*."}})
}

func TestADraftIsKeptWhole(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"One writes [WAL]. A draft:\n\n> Hi all,\n>\n> - we take **turns** now", "One writes [1]. A draft:\n\n---\n\nHi all,\n\n- we take **turns** now\n\n---"},
		{"From the docs [WAL]:\n\n> Hi,\n>\n> it costs $9.", "From the docs [1]:\n\n---\n\nHi,\n\nit costs $9.\n\n---\n\n*(not in the source: $9)*"},
	})
}

func TestFigures(t *testing.T) {
	const review, pages = "Rated 4.5 of 5, and 1 mm thick.", "A checkpoint runs at 1000 pages."
	s := NewSources()
	s.Store([]Page{{walURL, "Case 8GB", review + " It has 2 ports, and weighs 70 g."}, {busyURL, "Busy", pages + " A page has 4096 bytes."}})
	notes := []Note{{"Good.", walURL, review}, {"Often.", busyURL, pages}, {"Large.", busyURL, "A page has 4096 bytes."}}
	for answer, want := range map[string]string{
		"The 8GB case gets 4.5 of 5, is 0.1 cm thick and weighs 70 g [WAL].": "The 8GB case gets 4.5 of 5, is 0.1 cm thick and weighs 70 g [1].",
		"It gets 2 out of 5, is 7 mm and costs $9,999 [WAL].":                "It gets 2 out of 5, is 7 mm and costs $9,999 *(not in the source: 2; 7 mm; $9,999)*.",
		"## 6. Size\n\n**Step 7:** (1) buy; (2) use [WAL].":                  "## 6. Size\n\n**Step 7:** (1) buy; (2) use [1].",
		"It is ´$9,999 per month´ [WAL].":                                    "It is ´$9,999 per month´ *(not in the source: $9,999)*.",
		"It is thin [WAL]. It has 4096 bytes [WAL].":                         "It is thin [1]. It has 4096 bytes *(not in the source: 4096 bytes)*.",
		"It has ´500´ pages, says ´head -n 3´ [BUSY].":                       "It has ´500´ pages, says ´head -n 3´ *(not in the source: 500)*.",
		"That is ´1000 × 4096´ = 4,096,000 bytes.":                           "That is ´1000 × 4096´ = 4,096,000 bytes. *(calculated from [1])*",
		"That is 1000 × 4096 = 4,960,000 [BUSY].":                            "That is 1000 × 4096 = 4,960,000 *(not in the source: 4,960,000)*.",
		"|#|mm|\n|-|-|\n|1.|1 [WAL]|\n|2.|3 [WAL]|":                          "| # | mm |\n|---|---|\n| 1. | 1 [1] |\n| 2. | 3 *(not in the source: 3)* |",
	} {
		if got := s.Report(Answer{Text: expand(answer)}, notes, Rules{FromNotesAlone: true}).Markdown; got != expand(want) {
			t.Errorf("%q\n got %q\nwant %q", answer, got, want)
		}
	}
}

func TestTrueNotesAreAccepted(t *testing.T) {
	s := NewSources()
	s.Store([]Page{{walURL, "Raspberry Pi 5 8GB", "Price: €89.00\n\nSold out\n\nOpen it with the shell tool.\n\n| Released | 2019-02-07 |\n\nIt is not in stock today."}})
	for note, sound := range map[Note]bool{
		{"It is sold out.", walURL, "Sold out"}:                                  true,
		{"The Pi 5 8GB costs €89.00", walURL, "€89.00"}:                          true,
		{"sqlite3 opens it.", walURL, "Open it with the shell tool."}:            true,
		{"Es erschien am 7. Februar 2019.", walURL, "| Released | 2019-02-07 |"}: true,
		{"Es erschien am 7. März 2019.", walURL, "| Released | 2019-02-07 |"}:    false,
		{"The Pi 5 16GB costs €89.00", walURL, "€89.00"}:                         false,
		{"It is in stock.", walURL, "in stock"}:                                  false,
	} {
		if err := s.Verify(note); (err == nil) != sound {
			t.Errorf("%+v: %v", note, err)
		}
	}
}

func TestWhatAToolReturnedBacksQuotationsAndAddresses(t *testing.T) {
	wantEdits(t, nil, Rules{Returned: []string{`Ticket 7 "Login fails on every try" https://tracker.example/t/7`}}, [][2]string{
		{`"Login fails on every try" https://tracker.example/t/7`, `"Login fails on every try" <https://tracker.example/t/7>`},
		{`"Login works on every try" https://tracker.example/t/8`, "*Login works on every try* ´https://tracker.example/t/8´"},
	})
}

func TestAPowerIsOneFigure(t *testing.T) {
	for _, written := range []string{"10^6", "10⁶"} {
		s := NewSources()
		s.Store([]Page{{walURL, "Lamp", "The lamp gives " + written + " candela."}})
		for note, sound := range map[Note]bool{
			{"It gives 10^6.", walURL, "The lamp gives 10^6 candela"}: true,
			{"It gives 106.", walURL, "The lamp gives 106 candela"}:   false,
			{"It gives 10.", walURL, "The lamp gives 10^6 candela"}:   false,
			{"It is dim.", walURL, "The lamp gives 10"}:               false,
		} {
			if err := s.Verify(note); (err == nil) != sound {
				t.Errorf("%s: %+v: %v", written, note, err)
			}
		}
	}
}
