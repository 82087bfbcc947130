package history

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/render"
	"aiflow/core/internal/store"
)

// Guard returns a report that may be shown: without secrets and control codes, and with
// Links that hold no address which only a model vouches for. It has no Result, and its
// files have only their names.
func Guard(secrets *guard.Masker, report delivery.Report) (guarded delivery.Report, err error) {
	raw, files := report.Raw, report.Files
	report.Links, report.Raw, report.Files = render.Vouch(report, secrets.Written()), nil, nil
	for _, file := range files {
		report.Files = append(report.Files, delivery.File{Name: fileName(file)})
	}
	encoded, err := json.Marshal(report)
	if err == nil {
		err = json.Unmarshal([]byte(secrets.JSON(guard.CleanJSON(string(encoded)))), &guarded)
	}
	guarded.Raw = secrets.File(raw)
	return guarded, err
}

func fileName(file delivery.File) string { return filepath.Base(guard.Clean(file.Name)) }

// Sealed is a report and its result as a run's row keeps them.
type Sealed struct{ Report, Result string }

// Seal stores the report's files, and leaves the report as chat may have it.
func Seal(secrets *guard.Masker, db *store.Store, id string, report *delivery.Report) (Sealed, error) {
	result, err := json.Marshal(report.Result)
	if err != nil {
		return Sealed{}, fmt.Errorf("encode the result: %w", err)
	}
	guarded, err := Guard(secrets, *report)
	if err != nil {
		return Sealed{}, fmt.Errorf("encode the report: %w", err)
	}
	encoded, err := json.Marshal(guarded)
	guarded.Files = nil
	for _, file := range report.Files {
		sent := delivery.File{Name: fileName(file), Data: secrets.File(file.Data)}
		kept := sent.Data
		if file.Verbatim {
			kept = []byte(secrets.Own(string(file.Data)))
		}
		if err := db.PutOutput(id, sent.Name, kept); err != nil {
			return Sealed{}, fmt.Errorf("write the run's files: %w", err)
		}
		if file.NoSend {
			continue
		}
		if guarded.Files = append(guarded.Files, sent); !bytes.Equal(kept, sent.Data) {
			guarded.Notes = append(guarded.Notes, fmt.Sprintf("The secrets in this copy of %s are masked. The exact file is on the server: aiflow runs show %s", sent.Name, id))
		}
	}
	*report = guarded
	return Sealed{Report: string(encoded), Result: secrets.JSON(string(result))}, err
}
