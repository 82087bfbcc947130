package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/core/internal/config"
)

func TestAPeriodTakesMonthsAndRefusesABareM(t *testing.T) {
	const day = 24 * time.Hour
	load := func(text string) (*config.Config, error) {
		path := filepath.Join(t.TempDir(), "config.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return config.Load(config.Source{Path: path, Env: []string{"HOME=" + t.TempDir()}})
	}
	for text, want := range map[string]time.Duration{
		"6mo": 180 * day, "1y": 365 * day, "2w": 14 * day, "1y6mo": 545 * day, "1.5d": 36 * time.Hour, "36500d": 36500 * day,
		"6min": 6 * time.Minute, "1h30m": 90 * time.Minute, "30m0s": 30 * time.Minute, "1ms": time.Millisecond,
	} {
		if c, err := load("keep_history: " + text); err != nil || time.Duration(c.KeepHistory) != want {
			t.Errorf("%s is not %s: %v", text, want, err)
		}
	}
	for text, want := range map[string]string{
		"6m": "ambiguous", "6M": "ambiguous", "1y6m": "ambiguous", "6m2d": "ambiguous", "0.5m": "ambiguous",
		"6 months": "6mo", "-1d": "6mo", "mo": "6mo", "1x": "6mo", "300y": "292 years", "200y200y": "292 years",
	} {
		if _, err := load("keep_history: " + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
	if c, err := load("limits: {run_timeout: 6m}"); err != nil || c.Limits.RunTimeout != 6*time.Minute {
		t.Errorf("a time limit of 6m is not six minutes: %v", err)
	}
}
