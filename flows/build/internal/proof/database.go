package proof

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"aiflow/flows/build/internal/blueprint"
)

// The sandbox's /tmp and its loopback are its own, so these are always free.
const (
	dataDir                 = "/tmp/aiflow-data"
	postgresPort, mongoPort = "5432", "27017"
)

// startDatabase sets DATABASE_URL for all later commands. The data is in memory, so the settings keep it small.
func (g *guest) startDatabase() {
	if g.Blueprint.Database.Title() == "" {
		return
	}
	if err := os.Mkdir(dataDir, 0o700); err != nil {
		g.fault("The folder for the database could not be made, and the app is not the cause: %v.", err)
		return
	}
	url := "sqlite://" + filepath.Join(dataDir, "app.db")
	switch g.Blueprint.Database {
	case blueprint.Postgres:
		// SQLAlchemy takes only this scheme, and some drivers insist on TLS unless they are told.
		g.env = append(g.env, "PGSSLMODE=disable")
		url = "postgresql://app:app@" + net.JoinHostPort(host, postgresPort) + "/postgres"
		g.startPostgres()
	case blueprint.MongoDB:
		url = "mongodb://" + net.JoinHostPort(host, mongoPort) + "/app"
		g.startMongo()
	}
	g.env = append(g.env, "DATABASE_URL="+url)
}

func (g *guest) startPostgres() {
	g.database = start(nil, "initdb", "--pgdata", dataDir, "--username=app", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync", "--wal-segsize=1")
	if g.database.wait(g.Timeouts.Command); g.database.failed {
		g.databaseFailed("could not be set up: initdb " + g.database.ending)
		return
	}
	g.database = start(nil, "postgres", "-D", dataDir, "-h", host, "-p", postgresPort, "-k", "", "-F",
		"-c", "shared_buffers=16MB", "-c", "max_wal_size=32MB", "-c", "autovacuum=off")
	// It takes connections a while before it serves them.
	g.awaitDatabase(func(context.Context) bool {
		state, _ := os.ReadFile(filepath.Join(dataDir, "postmaster.pid"))
		return bytes.Contains(state, []byte("\nready"))
	})
}

func (g *guest) startMongo() {
	// Left alone, its journal takes 200 MB before the first write.
	g.database = start(nil, "mongod", "--dbpath", dataDir, "--bind_ip", host, "--port", mongoPort, "--nounixsocket", "--quiet",
		"--wiredTigerCacheSizeGB=0.25", "--wiredTigerEngineConfigString=log=(file_max=2MB,prealloc=false)",
		"--setParameter=diagnosticDataCollectionEnabled=false")
	g.awaitDatabase(func(ctx context.Context) bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(host, mongoPort))
		return err == nil && conn.Close() == nil
	})
}

func (g *guest) awaitDatabase(ready func(context.Context) bool) {
	if err := g.database.await(g.Timeouts.Start, ready); errors.Is(err, errExited) {
		g.databaseFailed("did not start: it " + g.database.ending)
	} else if err != nil {
		g.databaseFailed(fmt.Sprintf("did not start within %s", g.Timeouts.Start))
	}
}

func (g *guest) databaseFailed(how string) {
	title := g.Blueprint.Database.Title()
	g.fault("The sandbox's %s %s. The app's code is not the cause.", title, how)
	g.logs = append(g.logs, titledLog{title, g.database.log})
	g.database = nil
}
