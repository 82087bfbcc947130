//go:build live

package flows_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
)

const liveInterests = "digest: {interests: Backups and databases.}\n"

// liveRig has a real model and none of the settings that describe one.
func liveRig(t *testing.T, variable string, env func(address, model string) []string) *rig {
	address := os.Getenv(variable)
	if address == "" {
		t.Skip("set " + variable)
	}
	r := newSerialRig(t)
	r.Write("config.yaml", liveInterests+"limits: {run_timeout: 1h}") // for a slow CPU
	r.Set("AIFLOW_FEEDS=../configs/demo/storage-notes.atom")
	r.Set(env(address, cmp.Or(os.Getenv("AIFLOW_MODEL"), "smollm3"))...)
	return r
}

// tryFlows fails on a wrong price or a cut prompt, and not on a poor answer.
func (r *rig) tryFlows(t *testing.T, free bool, findings ...string) {
	step := func(name string, do func(r *rig)) {
		t.Run(name, func(t *testing.T) {
			inner := r.With()
			inner.T = t
			do(&rig{inner})
		})
	}
	check := func(r *rig, got printed) {
		r.Log("\n" + got.text + r.Run(0, "runs", "show").Stdout)
		if used := r.spending(got).Usage; used.Input == 0 || free != (used.Cost == 0) || free == used.Estimated {
			r.Errorf("it used %+v", used)
		}
	}
	step("doctor", func(r *rig) {
		out := r.doctor()
		r.Log("\n" + out)
		r.Has(out, findings...)
	})
	step("digest", func(r *rig) {
		got := r.json("digest", "--max-items", "2")
		if check(r, got); len(got.Result.Items) == 0 {
			r.Error("the digest is empty")
		}
	})
	step("review", func(r *rig) {
		file := r.Write("users.py", "def find(db, name):\n    return db.execute(\"SELECT * FROM users WHERE name = '\" + name + \"'\")\n")
		got := r.json("review", "--file", file, "--max-turns", "2")
		if check(r, got); got.Result.Verdict == "" || strings.Contains(got.text, "cannot take a request this large") {
			r.Error("the review did not fit")
		}
	})
}

// The server must have its default context, which is 4,096 tokens without a large GPU.
func TestLocalServerOllama(t *testing.T) {
	r := liveRig(t, "AIFLOW_LIVE_OLLAMA", func(address, model string) []string {
		return []string{"OLLAMA_HOST=" + address, "AIFLOW_MODEL=ollama/" + model}
	})
	r.tryFlows(t, true, "is free on a local Ollama", "its context is 4,096 tokens, as the server reports")
}

// The gateway must stand before such an Ollama. OPENAI_API_KEY is its key.
func TestLocalServerBehindLiteLLM(t *testing.T) {
	r := liveRig(t, "AIFLOW_LIVE_LITELLM", func(address, model string) []string {
		return []string{"OPENAI_BASE_URL=" + address, "OPENAI_API_KEY=" + os.Getenv("OPENAI_API_KEY"), "AIFLOW_MODEL=" + model}
	})
	// aiflow cannot tell that a slow CPU is behind it.
	r.Write("config.yaml", liveInterests+"limits: {run_timeout: 1h, call_timeout: 20m}")
	r.tryFlows(t, false, "has no known price")
}
