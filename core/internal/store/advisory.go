package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"aiflow/core/internal/pause"
)

const (
	// The server ends a session that has been silent for this long, and so frees the
	// locks of a process that is frozen or cut off.
	silenceLimit = 20 * time.Second
	pingEvery    = 2 * time.Second
	// serverStart tells one life of the server from the next.
	serverStart = `(extract(epoch FROM pg_postmaster_start_time()) * 1000)::bigint::text`
)

// advisoryLocks keeps all of a process's locks in one session of their own. When that
// breaks, a new one takes back the names under which the process is present. A lock
// is lost for good, since somebody else may have held it meanwhile.
type advisoryLocks struct {
	server *postgres
	pool   Reader
	stop   context.CancelFunc

	mu      sync.Mutex
	session *pgx.Conn
	closed  bool
	locked  map[string]*holding
	names   map[string]int
}

type holding struct{ lost func() }

func newAdvisoryLocks(server *postgres, db *sql.DB) *advisoryLocks {
	ctx, stop := context.WithCancel(context.Background())
	a := &advisoryLocks{
		server: server, pool: Reader{conn: db, engine: server}, stop: stop,
		locked: map[string]*holding{}, names: map[string]int{},
	}
	go a.keep(ctx)
	return a
}

// lockKey is not negative, so that pg_locks shows it plainly.
func lockKey(name string) int64 {
	sum := sha256.Sum256([]byte("aiflow " + name))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}

func (a *advisoryLocks) keep(ctx context.Context) {
	for pause.For(ctx, pingEvery) {
		a.mu.Lock()
		// The second try is for a session that the first has found broken.
		if (a.session != nil || len(a.names) > 0) && a.call(nil, `SELECT 1`) != nil {
			_ = a.call(nil, `SELECT 1`)
		}
		a.mu.Unlock()
	}
}

// call runs a statement in the session, which it makes if there is none. Hold mu.
func (a *advisoryLocks) call(result any, statement string, args ...any) error {
	ctx, cancel := context.WithTimeout(context.Background(), silenceLimit/2)
	defer cancel()
	err := a.connect(ctx)
	if err == nil {
		err = a.session.QueryRow(ctx, statement, args...).Scan(result)
	}
	if err != nil {
		a.disconnect()
	}
	return err
}

func (a *advisoryLocks) connect(ctx context.Context) (err error) {
	if a.closed {
		return errors.New("the store is closed")
	} else if a.session != nil {
		return nil
	}
	config := a.server.config.Copy()
	config.RuntimeParams["idle_session_timeout"] = silenceLimit.String()
	if a.session, err = pgx.ConnectConfig(ctx, config); err != nil {
		return err
	}
	var keys []int64
	for name, count := range a.names {
		for range count {
			keys = append(keys, lockKey(ownerPrefix+name))
		}
	}
	_, err = a.session.Exec(ctx, `SELECT pg_advisory_lock_shared(key) FROM unnest($1::bigint[]) key`, keys)
	return err
}

func (a *advisoryLocks) disconnect() {
	if a.session != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		a.session.Close(ctx)
		a.session = nil
	}
	for name, h := range a.locked {
		delete(a.locked, name)
		h.lost()
	}
}

// persist does try under mu, and lets go of that while the server is down.
func (a *advisoryLocks) persist(try func() error) error {
	return a.server.persist(func(context.Context) error {
		a.mu.Lock()
		defer a.mu.Unlock()
		return try()
	})
}

func (a *advisoryLocks) try(name string, lost func()) (func(), error) {
	mine, taken := &holding{lost}, false
	err := a.persist(func() (err error) {
		// A session may take its own lock again, and a goroutine may not.
		if a.locked[name] == nil {
			err = a.call(&taken, `SELECT pg_try_advisory_lock($1)`, lockKey(name))
		}
		if taken {
			a.locked[name] = mine
		}
		return err
	})
	if !taken {
		return nil, err
	}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.locked[name] == mine {
			delete(a.locked, name)
			_ = a.call(nil, `SELECT pg_advisory_unlock($1)`, lockKey(name)) // a failure ends the session, and the lock with it
		}
	}, nil
}

func (*advisoryLocks) every() time.Duration { return 500 * time.Millisecond }

// newOwner marks the id with the server's life, for present.
func (a *advisoryLocks) newOwner() (string, error) {
	life, err := one(a.pool, whole[string], `SELECT `+serverStart)
	return NewID() + "@" + life, err
}

func (a *advisoryLocks) appear(name string) (func(), error) {
	key := lockKey(ownerPrefix + name)
	err := a.persist(func() error {
		err := a.call(nil, `SELECT pg_advisory_lock_shared($1)`, key)
		if err == nil {
			a.names[name]++
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.names[name]--; a.names[name] == 0 {
			delete(a.names, name)
		}
		if a.session != nil {
			_ = a.call(nil, `SELECT pg_advisory_unlock_shared($1)`, key)
		}
	}), nil
}

// present gives the owners from before a restart of the server time to come back.
func (a *advisoryLocks) present(name string) bool {
	_, life, _ := strings.Cut(name, "@")
	there, err := one(a.pool, whole[bool], `SELECT $2 NOT IN ('', `+serverStart+`) AND pg_postmaster_start_time() > now() - $3::interval
		OR EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 1
			AND (classid::bigint << 32 | objid::bigint) = $1
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))`,
		lockKey(ownerPrefix+name), life, silenceLimit.String())
	return there || err != nil
}

func (a *advisoryLocks) close() {
	a.stop()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
	a.disconnect()
}
