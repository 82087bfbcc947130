package crash

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

func TestAFanOutResumesToTheSameAnswer(t *testing.T) {
	t.Parallel()
	h := rig.NewHost(t, binary, flowtest.NewTelegram(t))
	h.Configure("")
	team := rig.Team{Size: 6, Turns: 3, Cites: true, Page: h.World.Page("WAL", rig.Sentence).URL}
	var mu sync.Mutex
	asked, held, holding, release := map[string]int{}, map[string]bool{}, false, make(chan struct{})
	h.World.When("").Func(func(r flowtest.Request) flowtest.Reply {
		// Three sub-agents stop, each at another turn, while the other three finish.
		task := r.Messages[0].Text
		stops := strings.HasPrefix(task, []string{"part-1", "part-3", "part-4"}[rig.Turn(r)-1])
		mu.Lock()
		asked[r.Text]++
		if stops = stops && holding; stops {
			held[r.Text] = true
		}
		mu.Unlock()
		if stops {
			<-release
		}
		return team.Play(r)
	}).Forever()
	type result struct {
		Answer  string
		Sources []struct {
			URL    string
			Quotes []string
		}
	}
	run := func(args ...string) result {
		var out struct{ Result result }
		if err := json.Unmarshal([]byte(h.Run(append(args, "--json", "--no-send")...)), &out); err != nil {
			t.Fatal(err)
		}
		return out.Result
	}
	args := []string{"dispatch", "Explain " + team.Page, "--max-parallel", "6"}
	want := run(args...)
	mu.Lock()
	asked, holding = map[string]int{}, true
	mu.Unlock()

	letGo := sync.OnceFunc(func() { close(release) })
	defer letGo() // or a failure would leave the server unable to close
	p := h.Start(args...)
	p.Await("three calls to hang and the rest to be journalled", func() bool {
		mu.Lock()
		defer mu.Unlock()
		const undisturbed, beforeTheKill = 3 + 6*3, 1 + 3*3 + 0 + 1 + 2
		return len(held) == 3 && h.Database().Count(`SELECT count(*) FROM steps WHERE model_call`) == undisturbed+beforeTheKill
	})
	p.Kill()
	mu.Lock()
	holding = false
	mu.Unlock()
	letGo()

	if got := run("runs", "resume", "last"); !reflect.DeepEqual(got, want) || len(want.Sources) != 1 {
		t.Errorf("resumed: %+v\nundisturbed: %+v", got, want)
	}
	for request, times := range asked {
		if inFlight := held[request]; inFlight && times != 2 || !inFlight && times != 1 {
			t.Errorf("asked %d times, in flight at the kill: %t\n%s", times, inFlight, request)
		}
	}
}
