package dashboard_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flowtest/apptest"
)

type outage struct{ error }

func (outage) Temporary() bool { return true }

func TestEveryScreenShowsTheSameState(t *testing.T) {
	// Each case is a schedule, whose one run gets the status and must be shown in the state.
	cases := []struct{ name, status, state string }{
		{"a", "done", "done"}, {"b", "done", "missed"}, {"pruned", "done", "missed"}, {"d", "failed", "failed"},
		{"e", "waiting", "waiting"}, {"f", "running", "running"}, {"g", "running", "stopping"}, {"h", "cancelled", "cancelled"},
		{"i", "queued", "retrying"}, {"j", "queued", "queued"}, {"k", "running", "interrupted"},
	}
	release := make(chan struct{})
	defer close(release)
	r := install(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		switch j.Text {
		case "done", "missed":
			return delivery.Report{Title: "A result", Missed: j.Text == "missed"}, nil
		case "failed":
			return delivery.Report{}, errors.New("it broke")
		case "retrying":
			return delivery.Report{}, outage{errors.New("it is away")}
		case "running", "stopping":
			<-release
		}
		return asking(ctx, j)
	})
	tg, config := r.WithBot(), "timezone: UTC\nlimits: {run_slots: 4}\nschedules:\n"
	for _, c := range cases {
		config += fmt.Sprintf("- {name: job-%s, cron: %q, run: try %s}\n", c.name, time.Now().UTC().Add(12*time.Hour).Format("15:04"), c.state)
	}
	r.Config(config)
	r.serve().daemon.Stop()
	r.SQL(`UPDATE schedules SET served_to = served_to - 86400000`)
	r.serve()
	r.Eventually("the runs to settle", func() bool {
		list := r.get("/api/runs")
		return strings.Count(list, `"status":"waiting"`) == 4 && strings.Count(list, `"status":"running"`) == 2 &&
			strings.Count(list, `"status":"done"`) == 3 && strings.Contains(list, "it broke") && strings.Contains(list, "it is away")
	})
	ids := map[string]string{}
	for _, job := range r.page("/schedules").Find("#jobs section").EachIter() {
		ids[strings.TrimPrefix(job.Find("h2").Text(), "job-")] = strings.TrimPrefix(job.Find(".recent a").AttrOr("href", ""), "/runs/")
	}
	r.want(200, post, "/api/runs/"+ids["g"]+"/cancel", "")
	r.want(200, post, "/api/runs/"+ids["h"]+"/cancel", "")
	// These two pass in a moment, unless they are not due yet.
	later := time.Now().Add(time.Hour).UnixMilli()
	r.SQL(`UPDATE runs SET status = 'queued', not_before = $2 WHERE id = $1`, ids["j"], later)
	r.SQL(`UPDATE runs SET status = 'running', owner = 'dead', not_before = $2 WHERE id = $1`, ids["k"], later)
	r.SQL(`UPDATE runs SET ended_at = 1 WHERE id = $1`, ids["pruned"])
	r.Run(0, "try", "done", "--no-send") // a run from the shell prunes
	r.Has(r.get("/runs/"+ids["pruned"]), "keep_history")

	states := regexp.MustCompile(`\b(queued|retrying|running|stopping|interrupted|waiting|done|missed|failed|cancelled)\b`)
	// in returns the first state on the line that has key, apart from the command.
	in := func(text, key string) string {
		line := regexp.MustCompile(`(?m)^.*` + key + `.*$`).FindString(text)
		return states.FindString(regexp.MustCompile(`try \w+`).ReplaceAllString(line, ""))
	}
	type object struct {
		ID                  string `json:"run_id"`
		Name, Status, State string
		LastStatus          string `json:"last_status"`
		LastState           string `json:"last_state"`
	}
	list, schedules := r.Run(0, "runs").All(), r.Run(0, "schedules").All()
	objects := slices.Concat(apptest.Decode[[]object](r, r.Run(0, "schedules", "--json").All()), apptest.Decode[struct{ Runs []object }](r, r.get("/api/runs")).Runs)
	tg.Say("/schedule")
	chatSchedules, runsPage, schedulesPage := tg.Wait("a month:").Text, r.page("/"), r.page("/schedules")
	for _, c := range cases {
		id, name := ids[c.name], "job-"+c.name
		job := objects[slices.IndexFunc(objects, func(o object) bool { return o.Name == name })]
		listed := objects[slices.IndexFunc(objects, func(o object) bool { return o.ID == id })]
		api, printed := apptest.Decode[object](r, r.get("/api/runs/"+id)), apptest.Decode[object](r, r.Run(0, "runs", "show", id, "--json").All())
		page, link := r.page("/runs/"+id), fmt.Sprintf(`a[href="/runs/%s"]`, id)
		tg.Say("/run " + id)
		for screen, got := range map[string]string{
			"runs": in(list, id), "runs show": in(r.Run(0, "runs", "show", id).All(), "Status"), "runs show --json": printed.State,
			"schedules": in(schedules, name), "schedules --json": job.LastState,
			"/run": in(tg.Wait(id+" try").Text, id+" try"), "/schedule": in(chatSchedules, name),
			"the API's run": api.State, "the API's list": listed.State,
			"Runs": runsPage.Find(link + " .status").Text(), "a run's page": page.Find("h1 .status").Text(), "its title": in(page.Find("head title").Text(), "aiflow"),
			"Schedules":     schedulesPage.Find("section:has(" + link + ") dd .status").Text(),
			"its last runs": schedulesPage.Find(link).AttrOr("class", ""),
		} {
			if got != c.state {
				t.Errorf("%s: %s shows %q, want %q", name, screen, got, c.state)
			}
		}
		if got := []string{api.Status, listed.Status, printed.Status, job.LastStatus}; !slices.Equal(got, slices.Repeat([]string{c.status}, 4)) {
			t.Errorf("%s: programs get the statuses %q, want %q", name, got, c.status)
		}
	}
}
