package provider

import (
	"sync"
	"time"
)

// A modelState is all that is known of one model on one server. It is safe for concurrent use.
type modelState struct {
	server *endpoint
	id     string
	// probing holds a value while the server is asked, so that parallel calls ask once.
	probing chan struct{}

	mu    sync.Mutex
	found probeResult
	// recheck is when found has to be asked for again.
	recheck time.Time
	embeds  bool
	// listed is its price by the table, or zero before that was looked up.
	listed Price
	cuts   cutHistory
	// quirkCache is by the path of the API that showed them.
	quirkCache map[string]quirks

	// roomMu is held while the Memory is asked, which only the room should wait for.
	roomMu   sync.Mutex
	room     Room
	recalled time.Time
}

func (e *endpoint) model(id string) *modelState {
	m, ok := e.models.Load(id)
	if !ok {
		m, _ = e.models.LoadOrStore(id, &modelState{server: e, id: id, probing: make(chan struct{}, 1), quirkCache: map[string]quirks{}})
	}
	return m.(*modelState)
}

func (m *modelState) markEmbedding() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.embeds {
		m.embeds, m.listed = true, Price{}
	}
}

// localServer names the kind of server that runs the model, if that is a local one.
func (m *modelState) localServer() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.found.server
}

func (m *modelState) quirks(api string) quirks {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.quirkCache[api]
}

// addQuirk reports whether the quirk is new to a request that was planned for known.
func (m *modelState) addQuirk(api string, known, quirk quirks) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.quirkCache[api] |= quirk
	return quirk&^known != 0
}

// updateRoom returns the Room after change, which may be nil, has been made to it.
// memory may be nil too, and is read at most once a minute.
func (m *modelState) updateRoom(memory Memory, change func(*Room)) Room {
	m.roomMu.Lock()
	defer m.roomMu.Unlock()
	if memory != nil && time.Since(m.recalled) > time.Minute {
		m.room, m.recalled = memory.Recall(m.origin("")), time.Now()
	}
	if before := m.room; change != nil {
		if change(&m.room); m.room != before && memory != nil {
			memory.Remember(m.origin(""), m.room)
		}
	}
	return m.room
}
