package store

import "testing"

func TestMoneyIsNeverShownAsZero(t *testing.T) {
	for dollars, want := range map[float64]string{0: "$0.00", 1e-9: "<$0.0001", 0.00314: "$0.0031", 0.3: "$0.30", 12.346: "$12.35"} {
		if got := Dollars(dollars).String(); got != want {
			t.Errorf("%v is shown as %s, want %s", dollars, got, want)
		}
	}
}

func TestACostSaysHowSureItIs(t *testing.T) {
	for want, used := range map[string]Usage{
		"$0.00": {Calls: 1, Free: 9}, "$1.00 (estimate)": {Cost: Dollars(1), Guessed: 1},
		"cost unknown": {Unpriced: 1}, "$1.00 + unknown": {Cost: Dollars(1), Unpriced: 1, Guessed: 1},
	} {
		if got := used.Price(); got != want {
			t.Errorf("%+v is shown as %s, want %s", used, got, want)
		}
	}
}
