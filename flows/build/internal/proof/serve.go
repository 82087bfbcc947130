package proof

import (
	"context"
	"errors"
	"net"
	"time"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof/endpoints"
)

// serve starts the app and uses it. The pages come before the deletes, so that they show data.
func (g *guest) serve() {
	if len(g.Blueprint.Endpoints)+len(g.Blueprint.Pages) == 0 {
		return
	}
	if g.Commands.Start == "" {
		g.fault("No command starts the app.")
		return
	}
	g.begin("starting the app")
	server := g.shell(g.Commands.Start)
	defer server.stop()
	trial := endpoints.New(net.JoinHostPort(host, port), g.Blueprint, g.Patience.Call)
	if !g.awaitApp(server, trial) {
		return
	}
	g.begin("calling the endpoints")
	trial.Use(server.running)
	g.collect(trial)
	g.loadPages(server.running, trial)
	g.begin("calling the endpoints that delete")
	trial.Finish(server.running)
	g.collect(trial)
	// A server that has just crashed may not have ended yet, but answers no more.
	if answered, _ := trial.Ping(server.running, g.healthPath()); !answered {
		server.wait(time.Second)
		g.fault("The app, `%s`, stopped answering while it was in use.%s", g.Commands.Start, lastWords(server))
	}
}

func (g *guest) healthPath() string {
	if g.isNew() {
		return blueprint.HealthPath
	}
	return "/"
}

func (g *guest) awaitApp(server *process, trial *endpoints.Trial) bool {
	var unwell error
	var firstAnswer time.Time
	err := server.await(g.Patience.Start, func(ctx context.Context) bool {
		answered, err := trial.Ping(ctx, g.healthPath())
		if !answered {
			return false
		}
		if firstAnswer.IsZero() {
			firstAnswer = time.Now()
		}
		if g.isNew() {
			unwell = err
		}
		// An app that answers has started, so it gets only a little longer to get well.
		return unwell == nil || time.Since(firstAnswer) > g.Patience.Call
	})
	switch {
	case errors.Is(err, errExited):
		g.fault("The start command, `%s`, %s before the app answered.%s", g.Commands.Start, server.ending, lastWords(server))
	case unwell != nil:
		g.fault("The app started, but %v", unwell)
	case err != nil:
		g.fault("The start command, `%s`, ran for %s, and nothing answered: the app must listen on $HOST and $PORT (%s and %s).%s",
			g.Commands.Start, g.Patience.Start, host, port, lastWords(server))
	}
	return err == nil && unwell == nil
}

// collect moves what a trial has found to the report.
func (g *guest) collect(trial *endpoints.Trial) {
	g.report.Calls = trial.Calls
	g.report.Faults = append(g.report.Faults, trial.Faults...)
	g.report.Untried = append(g.report.Untried, trial.Untried...)
	trial.Faults, trial.Untried = nil, nil
}
