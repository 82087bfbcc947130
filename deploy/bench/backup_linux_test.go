package bench

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// BenchmarkBackup shows that memory does not grow with what is saved and restored.
func BenchmarkBackup(b *testing.B) {
	const mostMiB = 64
	for _, mib := range []int64{10, 1000} {
		b.Run(fmt.Sprint(mib, "MiB"), func(b *testing.B) {
			h := rig.NewHost(b, build(b), flowtest.NewTelegram(b))
			h.Configure("")
			h.Run("runs")
			app := filepath.Join(h.Getenv("AIFLOW_STATE_DIR"), "flows/build/apps/large")
			if err := os.MkdirAll(app, 0o700); err != nil {
				b.Fatal(err)
			}
			file, err := os.Create(filepath.Join(app, "data"))
			if err == nil {
				defer file.Close()
				_, err = io.CopyN(file, rand.NewChaCha8([32]byte{}), mib<<20)
			}
			if err != nil {
				b.Fatal(err)
			}
			measure := func(what string, args ...string) {
				p := h.Start(args...)
				p.WantExit(0)
				_, peak := p.Usage()
				if b.ReportMetric(peak, what+"-MiB"); peak > mostMiB {
					b.Errorf("%s took %.0f MiB, and the target is %d", what, peak, mostMiB)
				}
			}
			for b.Loop() {
				backup := filepath.Join(b.TempDir(), "backup.db")
				measure("backup", "backup", backup)
				h.Setenv("AIFLOW_STATE_DIR", b.TempDir())
				measure("restore", "backup", "--restore", backup)
			}
		})
	}
}
