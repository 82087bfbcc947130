package dashboard

import (
	"net/http"
	"slices"

	"aiflow/core/internal/command"
	"aiflow/core/internal/schedule"
)

const recentShown = 14

type schedulesPage struct {
	frame
	Jobs     []job
	Commands command.Catalog
}

type job struct {
	schedule.Forecast
	// Recent are its last runs, oldest first.
	Recent []runRow
}

func (s *site) schedulesPage(w http.ResponseWriter, _ *http.Request) error {
	forecasts, err := schedule.Installed(s.db.Reader, s.runner.Services(), s.runner.Catalog)
	if err != nil {
		return err
	}
	p := &schedulesPage{frame: frame{Title: "Schedules", Section: "/schedules", Live: "/schedules", Every: 15}, Commands: s.changing("schedule")}
	for _, forecast := range forecasts {
		recent, err := s.db.ScheduledRuns(forecast.Name, recentShown)
		if err != nil {
			return err
		}
		shown := job{Forecast: forecast}
		for _, run := range slices.Backward(recent) {
			shown.Recent = append(shown.Recent, s.row(run))
		}
		p.Jobs = append(p.Jobs, shown)
	}
	return s.show(w, http.StatusOK, "schedules", p)
}
