package forge_test

import (
	"encoding/json"
	"testing"

	"aiflow/flows/internal/forge"
)

// A step's key hashes its input, so a waiting run needs the very same bytes.
func TestWhatJournalsHoldKeepsItsShape(t *testing.T) {
	for stored, value := range map[string]any{
		`{"Owner":"a","Repo":"b","Number":7,"URL":"u","Title":"t","Author":"me","Head":"h","Base":"b","CloneURL":"c",` +
			`"ChangedFiles":1,"Hunks":{"x":[{"First":1,"Last":2}]}}`: &forge.PullRequest{},
		`{"URL":"u","Inline":1,"InBody":2,"Known":3,"Omitted":4,"Already":true,"Event":"COMMENT"}`: &forge.Posted{},
	} {
		if err := json.Unmarshal([]byte(stored), value); err != nil {
			t.Fatal(err)
		}
		if again, err := json.Marshal(value); err != nil || string(again) != stored {
			t.Errorf("got %s, %v; want %s", again, err, stored)
		}
	}
}
