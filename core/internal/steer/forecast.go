package steer

import (
	"errors"
	"slices"

	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
)

// Forecast words the next times and the monthly cost that the named schedule would have after the edits.
func Forecast(r *runner.Runner, edits config.Stored, name string) (string, error) {
	services := r.Steered(r.Base(), edits)
	for key := range edits {
		if fault, ok := services.Config.Ignored[key]; ok {
			return "", errors.New(fault.Cause)
		}
	}
	jobs, err := schedule.Configured(services, r.Catalog)
	if err != nil {
		return "", err
	}
	forecasts, err := schedule.Forecasts(r.Store.Reader, services, r.Catalog, jobs)
	i := slices.IndexFunc(forecasts, func(f schedule.Forecast) bool { return f.Name == name })
	if err != nil || i < 0 {
		return "It has no time of its own.", err
	}
	f := forecasts[i]
	if f.Paused {
		return "Its schedule is paused: /schedule resume " + f.Name + " starts it again.", nil
	} else if len(f.Next) == 0 {
		return "", errors.New("that time has passed")
	}
	return f.Outlook(), nil
}
