package crash

import (
	"fmt"
	"slices"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// The agents of each kind of errand. A reply depends on the request alone, and an agent
// is known by its tools or its answer's schema, so a reworded prompt changes nothing.

func (e *errand) answer(text string) flowtest.Reply { return flowtest.Reply{Answer: e.fill(text)} }

func (e *errand) team(r flowtest.Request) flowtest.Reply {
	return rig.Team{Size: teamSize, Turns: teamTurns, Page: e.page, Cites: true}.Play(r)
}

// research has two scouts, who each search once more before they answer.
func (e *errand) research(r flowtest.Request) flowtest.Reply {
	switch scout := slices.Contains(r.Tools, "search"); {
	case rig.Answers(r, "queries"): // the second round then finds nothing new to look up
		return e.answer(`{"queries":["NAME writers","NAME locks"]}`)
	case rig.Answers(r, "verdicts"):
		return e.team(r)
	case scout && rig.Turn(r) == 1:
		return flowtest.Reply{Calls: []flowtest.Call{{Name: "search", Args: e.fill(`{"query":"NAME modes"}`)}}}
	case scout:
		return e.answer(`{"notes":[{"claim":"Writers take turns.","source":"PAGE","quote":"` + rig.Sentence + `"}]}`)
	}
	return flowtest.Reply{Text: fmt.Sprintf("Writers take turns %s.", rig.Mark(r.Messages[0].Text))}
}

// review has every specialist find the same fault, which the chair lets stand and the prover shows.
func (e *errand) review(r flowtest.Request) flowtest.Reply {
	switch {
	case slices.Contains(r.Tools, "consult"):
		return e.answer(`{"refuted":[]}`)
	case slices.Contains(r.Tools, "final_answer"):
		return e.answer(`{"findings":[{"file":"calc.sh","line":3,"quote":"echo $((3 * n))","severity":"major","category":"correctness",
			"title":"NAME triples","failure":"Twice 4 gives 12.","fix":"Multiply by two."}]}`)
	}
	return flowtest.Reply{Text: "FILE: " + project.TestFile + "\n```sh\n" + provingTest + "```"}
}

func (e *errand) build(r flowtest.Request) flowtest.Reply { return project.Play(r, "ls") }

// router gives this choice, and plays any errand that it starts.
func router(choice string) func(*errand, flowtest.Request) flowtest.Reply {
	return func(e *errand, r flowtest.Request) flowtest.Reply {
		if rig.Answers(r, "commands") {
			return e.answer(choice)
		}
		_, reply := rig.PlayErrand(r)
		return reply
	}
}

// isParallel tells scouts, sub-agents and specialists from the other agents of their flows.
func isParallel(r flowtest.Request) bool {
	return slices.Contains(r.Tools, "final_answer") && !slices.Contains(r.Tools, "consult")
}
