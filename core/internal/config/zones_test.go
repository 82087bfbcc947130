package config

import "testing"

func TestAZoneIsFoundByItsCity(t *testing.T) {
	for typed, want := range map[string]Zone{
		"Berlin": "Europe/Berlin", "new york": "America/New_York", "europe/berlin": "Europe/Berlin", "Asia/Tokyo": "Asia/Tokyo",
		"utc": "UTC", "Dar es Salaam": "Africa/Dar_es_Salaam", "Atlantis": "", "8am": "",
	} {
		if got, err := FindZone(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", typed, got, err)
		}
	}
}
