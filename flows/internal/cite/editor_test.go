package cite

import "testing"

func TestAQuotationFromANamedSourceIsChecked(t *testing.T) {
	const words, gone = `"the keeper was a pirate king"`, quotationRemoved
	wantEdits(t, nil, Rules{}, [][2]string{
		{"Dr Jane Roe of MIT told the New York Times, " + words + ".", "Dr Jane Roe of MIT told the New York Times, " + gone + "."},
		{words + ", said Jane Roe.", gone + ", said Jane Roe."},
		{"As Roe put it, " + words, "As Roe put it, " + gone},
		{words + " (Roe, 2021)", gone + " (Roe, 2021)"},
		{"> The keeper was a pirate king\n> — Jane Roe, Nature 2021", gone},
		{"> The keeper was a pirate king\n\n— Jane Roe", gone + "\n\n— Jane Roe"},
		{"Then Anna said, " + words + ". Captain Reed told the King, " + words + ".", same},
		{"A slogan: \"Fresh bread every day\".\n\n> Baked before you wake", same},
	})
	wantEdits(t, nil, Rules{Researched: true}, [][2]string{
		{"One historian said " + words + ".", "One historian said " + gone + "."},
		{`A slogan: "Fresh bread every day".`, same},
	})
}

func TestWordsSetOffAsAQuotationAreChecked(t *testing.T) {
	const gone = "The page says: (quotation removed) [1]."
	wantEdits(t, bothNoted(), Rules{MarkUncited: true}, [][2]string{
		{"The page says: ´many write at once´ [WAL].", gone},
		{"The page says: *many write at once* [WAL].", gone},
		{"The page says: _many write at once_ [WAL].", gone},
		{"The page says: **many write at once** [WAL].", gone},
		{"*Many write at once*, says the page [WAL].", "(quotation removed), says the page [1]."},
		{"The page says [WAL]:\n\n´´´\nmany write at once\n´´´", "The page says [1]:\n\n(quotation removed)"},
		{"The page says:\n\n*many write at once* [WAL]", "The page says:\n\n(quotation removed) [1]"},
		{"The page says: *only one writer* [WAL].", "The page says: *only one writer* [1]."},
		{"It reads ´/etc/a/b.conf´, so run ´ls -l -a´ *well before that* [WAL].", "It reads ´/etc/a/b.conf´, so run ´ls -l -a´ *well before that* [1]."},
		{"> There is only one writer\n> — and he was a pirate king [WAL]", "> There is only one writer [1]"},
		{"> There is only one writer\n> — at a time", same},
	})
}

func TestOrdinaryTextSurvives(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"Spend on R&D; cut the ads, Q&notes; too.", same},
		{"The sorted list is [1, 2, 3]; the range is [1, 10], and a[1] is the second.", "The sorted list is ´[1, 2, 3]´; the range is ´[1, 10]´, and ´a[1]´ is the second."},
		{"Take [3, 1, 2] and [4, 5], or [[1, 2], [3, 4]].", "Take ´[3, 1, 2]´ and ´[4, 5]´, or ´[[1, 2], [3, 4]]´."},
		{"It was built [1, 2]. It stands[3], as shown in [4, 5]. It is tall.[6]", "It was built. It stands, as shown in. It is tall."},
		{"Dim in the '90s after the keepers' strike, and in '89 at the owners' wish [WAL].", "Dim in the '90s after the keepers' strike, and in '89 at the owners' wish [1]."},
		{"It has '90 percent of all writers' [WAL].", "It has (quotation removed) [1]."},
		{"ASP.NET/Blazor and Socket.io/WebSocket.", "´ASP.NET/Blazor´ and ´Socket.io/WebSocket´."},
		{"´´´go\nimport \"golang.org/x/sync/errgroup\"\n´´´\n\nSee ´golang.org/x/text´.", same},
		{`\´x.com/a´`, `\´´x.com/a´ \´`},
		{"## Sources\n\n- Oily fish has most [WAL].\n- Sunlight", "## Sources\n\n- Oily fish has most [1].\n- Sunlight"},
		{"A [BUSY].\n\n## Sources\n\n- Busy [BUSY]\n- [WAL] Some title", "A [1]."},
	})
}

func TestWhatAToolReturnedBacksQuotationsAndAddresses(t *testing.T) {
	wantEdits(t, nil, Rules{Returned: []string{`Ticket 7 "Login fails on every try" https://tracker.example/t/7`}}, [][2]string{
		{`"Login fails on every try" https://tracker.example/t/7`, `"Login fails on every try" <https://tracker.example/t/7>`},
		{`"Login works on every try" https://tracker.example/t/8`, "(quotation removed) ´https://tracker.example/t/8´"},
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
