package main

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

// The smallest spec, blueprint and plan that the stages accept.
const (
	tinySpec = `{"title":"Invoice parser","name":"invoice-parser","summary":"Reads invoices.","features":["Read an invoice"],
		"epics":[{"title":"Reading","criteria":["It reads an invoice."]}]}`
	tinyBlueprint = `{"stack":"node","database":"none","accounts":false,"examples":[{"command":"node cli.js sample.txt","prints":"INV-1"}],
		"folders":[{"path":"src","purpose":"The parser."}],"decisions":[{"choice":"Plain Node","why":"The owner asked for it."}]}`
	tinyPlan = `{"tasks":[{"id":"T1","title":"Read invoices","instructions":"Do it all.","files":["cli.js"],"criteria":["AC1"]}]}`
)

func encode(fields map[string]string) string {
	encoded, _ := json.Marshal(fields) // strings always marshal
	return string(encoded)
}

// script has the coder read and then write the files, the supervisor then finish, and nobody object.
func script(world *flowtest.World, files harness.Files) {
	var reads, writes []flowtest.Call
	for _, name := range slices.Sorted(maps.Keys(files)) {
		reads = append(reads, flowtest.Call{Name: "read", Args: encode(map[string]string{"path": name})})
		writes = append(writes, flowtest.Call{Name: "write", Args: encode(map[string]string{"path": name, "content": files[name]})})
	}
	hasCoded := regexp.MustCompile(`(?m)^\d+\. coder: `)
	world.When("").Func(func(r flowtest.Request) flowtest.Reply {
		next := "coder"
		if hasCoded.MatchString(r.Text) {
			next = "finish"
		}
		for agent, answer := range map[string]string{
			"You are the analyst": tinySpec, "You are the architect": tinyBlueprint, "You are the planner": tinyPlan,
			"You give one task's change a short review": `{"objections":[]}`,
			"reviewer of a code change":                 `{"findings":[]}`,
			"You supervise one change":                  encode(map[string]string{"next": next, "reason": "it is time", "instructions": "Do the task."}),
		} {
			if strings.Contains(r.System, agent) {
				return flowtest.Reply{Answer: answer}
			}
		}
		if len(r.Messages) == 1 && len(reads) > 0 {
			return flowtest.Reply{Calls: reads}
		}
		if len(r.Messages) != 2+len(reads) || len(writes) == 0 {
			return flowtest.Reply{Text: "It is done, and all tests pass."}
		}
		return flowtest.Reply{Calls: writes}
	}).Forever()
}

// The files with which a model proves its work on py-split-bill, and on prd-invoice-parser.
const (
	billTest = `import unittest
from bill import split_bill


class Own(unittest.TestCase):
    def test_three(self):
        self.assertEqual(split_bill(100, 3), [34, 33, 33])
`
	invoiceSample = "Invoice: INV-1\nDate: 2025-01-01\n1 x Tea @ 2.00\nTotal: 2.00\n"
	invoiceTest   = `import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

test('AC1 reads an invoice', () => {
  assert.equal(JSON.parse(execFileSync(process.execPath, ['cli.js', 'sample.txt'])).number, 'INV-1');
});
`
)
