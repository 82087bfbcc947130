package agent

import (
	"encoding/json"
	"time"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// roomOwner stands where a flow's name would in the store's state, and is none that a flow can have.
const roomOwner = "aiflow/models"

// A plan's limit may be raised and a model replaced under its name, so what is learned expires.
const roomKept = 14 * 24 * time.Hour

// A roomStore keeps what is learned of the models' output in the database.
type roomStore struct{ run *scope.Run }

func (s roomStore) Recall(key string) (room provider.Room) {
	entries, err := s.run.Store.State(roomOwner, key)
	if err == nil && len(entries) > 0 {
		err = json.Unmarshal([]byte(entries[0].Value), &room)
	}
	if err != nil {
		s.run.Log.Warn("read what is known of a model", "error", err)
	}
	return room
}

func (s roomStore) Remember(key string, room provider.Room) {
	value, _ := json.Marshal(room) // numbers always marshal
	entry := store.Entry{Key: key, Value: string(value), Expires: store.At(time.Now().Add(roomKept))}
	if err := s.run.Store.Write(func(tx *store.Tx) error { return tx.SetState(roomOwner, []store.Entry{entry}) }); err != nil {
		s.run.Log.Warn("store what was learned of a model", "error", err)
	}
}
