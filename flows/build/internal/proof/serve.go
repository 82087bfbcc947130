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
	tester := endpoints.New(net.JoinHostPort(host, port), g.Blueprint, g.Timeouts.Call)
	if !g.awaitApp(server, tester) {
		return
	}
	g.begin("calling the endpoints")
	tester.Use(server.running)
	g.collect(tester)
	g.loadPages(server.running, tester)
	g.begin("calling the endpoints that delete")
	tester.Finish(server.running)
	g.collect(tester)
	// A server that has just crashed may not have ended yet, but answers no more.
	if answered, _ := tester.Ping(server.running, g.healthPath()); !answered {
		server.wait(time.Second)
		g.fault("The app, `%s`, stopped answering while it was in use.%s", g.Commands.Start, whatItPrinted(server))
	}
}

func (g *guest) healthPath() string {
	if g.isNew() {
		return blueprint.HealthPath
	}
	return "/"
}

func (g *guest) awaitApp(server *process, tester *endpoints.Tester) bool {
	var unhealthy error
	var firstAnswer time.Time
	err := server.await(g.Timeouts.Start, func(ctx context.Context) bool {
		answered, err := tester.Ping(ctx, g.healthPath())
		if !answered {
			return false
		}
		if firstAnswer.IsZero() {
			firstAnswer = time.Now()
		}
		if g.isNew() {
			unhealthy = err
		}
		// An app that answers has started, so it gets only a little longer to get well.
		return unhealthy == nil || time.Since(firstAnswer) > g.Timeouts.Call
	})
	switch {
	case errors.Is(err, errExited):
		g.fault("The start command, `%s`, %s before the app answered.%s", g.Commands.Start, server.ending, whatItPrinted(server))
	case unhealthy != nil:
		g.fault("The app started, but %v", unhealthy)
	case err != nil:
		g.fault("The start command, `%s`, ran for %s, and nothing answered: the app must listen on $HOST and $PORT (%s and %s).%s",
			g.Commands.Start, g.Timeouts.Start, host, port, whatItPrinted(server))
	}
	return err == nil && unhealthy == nil
}

// collect moves what a tester has found to the report.
func (g *guest) collect(tester *endpoints.Tester) {
	g.report.Calls, g.report.KeptPrivate = tester.Calls, tester.KeptPrivate
	g.report.Faults = append(g.report.Faults, tester.Faults...)
	g.report.Untried = append(g.report.Untried, tester.Untried...)
	tester.Faults, tester.Untried = nil, nil
}
