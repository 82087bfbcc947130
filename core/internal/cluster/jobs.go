package cluster

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"aiflow/core/internal/command"
	"aiflow/core/internal/store"
)

// instantQueue has the commands that take no slot, which every `serve` works on.
const instantQueue = "instant"

// lookAgain is how soon a job comes back to a run that has an owner.
const lookAgain = 4 * time.Second

type jobArgs struct {
	Run   string `json:"run"`
	Epoch int64  `json:"epoch"`
}

func (jobArgs) Kind() string { return "aiflow_run" }

// Connect opens a shared store, in which each run that is queued gets a job.
func Connect(address, dir string, flows command.Catalog, feeds ...string) (*store.Store, error) {
	db, err := store.Connect(address, dir, feeds...)
	if err != nil {
		return nil, err
	}
	if err := attach(db, flows); err != nil {
		db.Close()
		return nil, fmt.Errorf("set up the queue in %s: %w", db.Name(), err)
	}
	return db, nil
}

func attach(db *store.Store, flows command.Catalog) error {
	pool, _ := db.Postgres()
	driver, quiet := riverdatabasesql.New(pool), slog.New(slog.DiscardHandler)
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: quiet})
	if err != nil {
		return err
	}
	if err := migrate(db, migrator); err != nil {
		return err
	}
	client, err := river.NewClient(driver, &river.Config{Logger: quiet, FetchCooldown: fetchCooldown})
	db.UseJobs(jobs{client, flows})
	return err
}

func migrate(db *store.Store, migrator *rivermigrate.Migrator[*sql.Tx]) error {
	ctx := context.Background()
	if state, err := migrator.Validate(ctx, nil); err != nil || state.OK {
		return err
	}
	unlock, err := db.Lock(ctx, "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

type jobs struct {
	client *river.Client[*sql.Tx]
	flows  command.Catalog
}

func (j jobs) Add(ctx context.Context, tx *sql.Tx, run store.Run) (int64, error) {
	// Only the runner may give a run up, since it also tells the owner.
	options := &river.InsertOpts{Queue: instantQueue, MaxAttempts: math.MaxInt16, Priority: river.PriorityDefault}
	if run.Schedule == "" {
		options.Priority++ // River takes the lowest first
	}
	if flow := flowOf(j.flows, run); flow != "" {
		options.Queue = queueOf(flow)
	}
	if run.NotBefore > store.Now() {
		options.ScheduledAt = run.NotBefore.Time()
	} else if run.Owner != "" {
		// A shell works on it, and the job is for the case that the shell dies.
		options.ScheduledAt = time.Now().Add(lookAgain)
	}
	added, err := j.client.InsertTx(ctx, tx, jobArgs{run.ID, run.Epoch}, options)
	if err != nil {
		return 0, fmt.Errorf("add a job: %w", err)
	}
	return added.Job.ID, nil
}

func (j jobs) Drop(ctx context.Context, tx *sql.Tx, id int64) error {
	_, err := j.client.JobDeleteTx(ctx, tx, id)
	if errors.Is(err, rivertype.ErrJobRunning) || errors.Is(err, rivertype.ErrNotFound) {
		return nil
	}
	return err
}

// flowOf names the flow that a machine must take to get a run. It is empty for an
// instant run, and for one of an unknown flow, which any `serve` can fail.
func flowOf(flows command.Catalog, run store.Run) string {
	if cmd := flows.Named(run.Flow); cmd != nil && !run.Instant {
		return cmd.Family
	}
	return ""
}

// queueOf keeps to the characters that River allows.
func queueOf(flow string) string {
	words := strings.FieldsFunc(strings.ToLower(flow), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return strings.Join(append([]string{"flow"}, words...), "-")
}
