package bench

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A limitedHost starts aiflow through the command in AIFLOW_UNDER_LIMIT.
type limitedHost struct {
	*rig.Host
	b       *testing.B
	command []string
}

// BenchmarkSmallServer gives each flow heavy input, under the kernel's limit on its memory
// and that of its children. The service has three quarters of a 1 GB server:
//
//	AIFLOW_UNDER_LIMIT='systemd-run --quiet --scope -p MemoryMax=715M -p MemorySwapMax=0'
func BenchmarkSmallServer(b *testing.B) {
	wrapper := strings.Fields(os.Getenv("AIFLOW_UNDER_LIMIT"))
	if len(wrapper) == 0 {
		b.Skip("set AIFLOW_UNDER_LIMIT to a command that runs its arguments under a memory limit")
	}
	binary := build(b)
	run := func(name string, do func(limitedHost)) {
		b.Run(name, func(b *testing.B) {
			h := limitedHost{rig.NewHost(b, binary, flowtest.NewTelegram(b)), b, append(slices.Clip(wrapper), binary)}
			h.Configure("")
			h.Setenv("PATH", os.Getenv("PATH"))
			do(h)
		})
	}
	run("the-limit-holds", func(h limitedHost) {
		hog := h.StartProgram(wrapper[0], slices.Concat(wrapper[1:], []string{"sh", "-c", "head -c 750M /dev/zero | tail >/dev/null"})...)
		hog.WantExit(128 + 9)
	})
	run("digest", limitedHost.digest)
	run("research", limitedHost.research)
	run("orchestrate", func(h limitedHost) { h.team("orchestrate") })
	run("dispatch", func(h limitedHost) { h.team("dispatch") })
	run("ask", limitedHost.ask)
	run("review", limitedHost.review)
	for _, language := range []string{"Go", "Node", "Python"} {
		run("build-"+language, func(h limitedHost) {
			project := rig.Projects()[language]
			h.World.When("").Func(func(r flowtest.Request) flowtest.Reply { return project.Play(r, "ls") }).Forever()
			h.measure("passed the gate", "build", "add double", "--repo", h.Checkout(project))
		})
	}
}

func (h limitedHost) measure(want string, args ...string) {
	p := h.StartProgram(h.command[0], slices.Concat(h.command[1:], args, []string{"--no-send", "--max-cost", "100"})...)
	h.b.ReportMetric(0, "ns/op")
	h.b.ReportMetric(peakMiB(p), "peak-MiB")
	if !strings.Contains(p.Stdout(), want) {
		h.b.Errorf("the result lacks %q:\n%s%s", want, p.Stdout(), p.Stderr())
	}
}

// digest reads 500 feeds of 200 items.
func (h limitedHost) digest() {
	h.Configure("digest:\n  feeds:\n  - " + strings.Join(startFeedSites(h.b, 200).feeds, "\n  - "))
	h.Setenv("AIFLOW_ALLOW_HOSTS", "127.0.1.0/24")
	h.World.When("").Func(rig.Curate).Forever()
	h.measure("This is what happened.", "digest")
}

// readers is how many pages are read at once.
const readers = 8

// heavyPage has almost as many tags as a page may have.
var heavyPage = "<html><title>Modes</title><main><p>" + rig.Sentence + "</p><table>" +
	strings.Repeat("<tr><td>journal</td><td>wal</td><td>on</td></tr>", 24_000) + "</table></main></html>"

func (h limitedHost) heavyPages() (addresses []string) {
	for n := range readers {
		addresses = append(addresses, h.World.Serve(fmt.Sprint("/part-", n), "text/html", heavyPage))
	}
	return addresses
}

// pageFor returns the page of the sub-agent that asks.
func pageFor(r flowtest.Request, pages []string) string {
	for n, page := range pages {
		if strings.Contains(r.Messages[0].Text, fmt.Sprintf("part-%d of it", n)) {
			return page
		}
	}
	return pages[0]
}

func (h limitedHost) team(flow string) {
	pages := h.heavyPages()
	h.World.When("").Func(func(r flowtest.Request) flowtest.Reply {
		return rig.Team{Size: readers, Turns: 2, Page: pageFor(r, pages)}.Play(r)
	}).Forever()
	h.measure("Finished part-7", flow, "Explain "+strings.Join(pages, " "), "--max-parallel", fmt.Sprint(readers))
	h.wantRead(pages)
}

// research has each scout read all the pages in one turn.
func (h limitedHost) research() {
	pages, team := h.heavyPages(), rig.Team{}
	var reads []flowtest.Call
	for _, page := range pages {
		reads = append(reads, flowtest.Call{Name: "read_page", Args: fmt.Sprintf(`{"source":%q,"query":"writer"}`, page)})
	}
	h.World.When("").Func(func(r flowtest.Request) flowtest.Reply {
		switch scout := slices.Contains(r.Tools, "read_page") || rig.Answers(r, "notes"); {
		case rig.Answers(r, "queries"):
			return flowtest.Reply{Answer: `{"queries":["writers","locks"]}`}
		case rig.Answers(r, "verdicts"):
			return team.Play(r)
		case scout && rig.Turn(r) == 1:
			return flowtest.Reply{Calls: reads}
		case scout:
			return flowtest.Reply{Answer: fmt.Sprintf(`{"notes":[{"claim":"Writers take turns.","source":%q,"quote":%q}]}`, pages[0], rig.Sentence)}
		}
		return flowtest.Reply{Text: "Writers take turns " + rig.Mark(r.Messages[0].Text) + "."}
	}).Forever()
	h.measure("Writers take turns", "research", "Who may write? "+strings.Join(pages, " "))
	h.wantRead(pages)
}

func (h limitedHost) wantRead(pages []string) {
	for _, page := range pages {
		if h.World.Visits(page) == 0 {
			h.b.Errorf("%s was not read", page)
		}
	}
}

// ask has a question about such a page as a file.
func (h limitedHost) ask() {
	repo := repository{B: h.b, dir: h.b.TempDir()}
	repo.write("modes.html", heavyPage)
	h.World.When("").Func(func(r flowtest.Request) flowtest.Reply {
		if rig.Answers(r, "commands") {
			return flowtest.Reply{Answer: `{"read":true}`}
		}
		return flowtest.Reply{Answer: `{"answer":"One writer."}`}
	}).Forever()
	h.measure("One writer.", "ask", "Who may write?", "--file", repo.dir+"/modes.html")
}

// review has a change of 17 MiB.
func (h limitedHost) review() {
	repo := newRepository(h.b, 3)
	repo.fill("lines.py", 17<<20*6/7, func(n int) string { return fmt.Sprintf("%05x", n%(1<<20)) })
	h.World.When("").Answer(`{"findings":[]}`).Forever()
	h.measure("lines.py", "review", "--repo", repo.dir)
}
