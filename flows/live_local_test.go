//go:build live

package flows_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
)

const liveInterests = "digest: {interests: Backups and databases.}\n"

// liveOwner has a real model and none of the settings that describe one.
func liveOwner(t *testing.T, variable string, env func(address, model string) []string) *owner {
	address := os.Getenv(variable)
	if address == "" {
		t.Skip("set " + variable)
	}
	o := ownerOf(t)
	o.write("config.yaml", liveInterests+"limits: {run_timeout: 1h}") // for a slow CPU
	o.env = append(o.env, "AIFLOW_FEEDS=../configs/demo/storage-notes.atom")
	o.env = append(o.env, env(address, cmp.Or(os.Getenv("AIFLOW_MODEL"), "smollm3"))...)
	return o
}

// tryFlows fails on a wrong price or a cut prompt, and not on a poor answer.
func (o *owner) tryFlows(t *testing.T, free bool, findings ...string) {
	step := func(name string, do func(o *owner)) {
		t.Run(name, func(t *testing.T) { do(&owner{t, o.World, o.env, o.config}) })
	}
	check := func(o *owner, got printed) {
		o.Log("\n" + got.text + o.run(0, "runs", "show"))
		if used := o.spending(got).Usage; used.Input == 0 || free != (used.Cost == 0) || free == used.Estimated {
			o.Errorf("it used %+v", used)
		}
	}
	step("doctor", func(o *owner) {
		out := o.doctor()
		o.Log("\n" + out)
		o.has(out, findings...)
	})
	step("digest", func(o *owner) {
		got := o.json("digest", "--max-items", "2")
		if check(o, got); len(got.Result.Items) == 0 {
			o.Error("the digest is empty")
		}
	})
	step("review", func(o *owner) {
		file := o.write("users.py", "def find(db, name):\n    return db.execute(\"SELECT * FROM users WHERE name = '\" + name + \"'\")\n")
		got := o.json("review", "--file", file, "--max-turns", "2")
		if check(o, got); got.Result.Verdict == "" || strings.Contains(got.text, "cannot take a request this large") {
			o.Error("the review did not fit")
		}
	})
}

// The server must have its default context, which is 4,096 tokens without a large GPU.
func TestLocalServerOllama(t *testing.T) {
	o := liveOwner(t, "AIFLOW_LIVE_OLLAMA", func(address, model string) []string {
		return []string{"OLLAMA_HOST=" + address, "AIFLOW_MODEL=ollama/" + model}
	})
	o.tryFlows(t, true, "is free on a local Ollama", "its context is 4,096 tokens, as the server reports")
}

// The gateway must stand before such an Ollama. OPENAI_API_KEY is its key.
func TestLocalServerBehindLiteLLM(t *testing.T) {
	o := liveOwner(t, "AIFLOW_LIVE_LITELLM", func(address, model string) []string {
		return []string{"OPENAI_BASE_URL=" + address, "OPENAI_API_KEY=" + os.Getenv("OPENAI_API_KEY"), "AIFLOW_MODEL=" + model}
	})
	// aiflow cannot tell that a slow CPU is behind it.
	o.write("config.yaml", liveInterests+"limits: {run_timeout: 1h, call_timeout: 20m}")
	o.tryFlows(t, false, "has no known price")
}
