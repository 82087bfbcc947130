package config

import "strings"

// FindZone returns the zone that a person means by its name or by its city, in any case: Berlin, new york.
func FindZone(typed string) (Zone, error) {
	_, err := Zone(typed).Or(nil)
	if err == nil {
		return Zone(typed), nil
	}
	titled := []byte(strings.ToLower(typed))
	for i, letter := range titled {
		if 'a' <= letter && letter <= 'z' && (i == 0 || strings.IndexByte(" _/", titled[i-1]) >= 0) {
			titled[i] -= 'a' - 'A'
		}
	}
	for _, region := range []string{"Europe/", "America/", "Asia/", "Africa/", "Australia/", "Pacific/", "Atlantic/", "Indian/", "America/Argentina/", ""} {
		for _, name := range []string{string(titled), typed, strings.ToUpper(typed)} {
			if zone := Zone(region + strings.Join(strings.Fields(name), "_")); zone.check() == nil {
				return zone, nil
			}
		}
	}
	return "", err
}
