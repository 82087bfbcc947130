package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	mib = 1 << 20
	gib = 1 << 30

	// maxFiles bounds the bytes in OutDir, and maxFileCount their number.
	maxFiles     = 32 * mib
	maxFileCount = 1000
	// outRoom is the space that OutDir may take.
	outRoom = maxFiles + maxFileCount*block
)

// limits are the bounds on one command. Sizes are in bytes.
type limits struct {
	time                        time.Duration
	memory, disk, cache, output int64
	processes                   int
}

// defaultMemory leaves room for the system in ram, and for aiflow itself under its
// cgroup's ceiling. Either is 0 when it is unknown.
func defaultMemory(ram, ceiling int64) int64 {
	memory := int64(1536 * mib)
	if ram > 0 {
		memory = min(memory, ram*2/3)
	}
	if ceiling > 0 {
		memory = min(memory, max(ceiling-96*mib, ceiling/2))
	}
	return memory / mib * mib
}

func (s Settings) limits(ram, ceiling int64) (limits, error) {
	var errs []error
	size := func(key, text string, fallback, least int64) int64 {
		if text == "" {
			return fallback
		}
		n, err := humanize.ParseBytes(text)
		if err != nil || n > math.MaxInt64/4 || int64(n) < least {
			errs = append(errs, fmt.Errorf("sandbox.%s is %q: give a size of at least %s, such as %s", key, text, sizeText(least), sizeText(fallback)))
		}
		return int64(n)
	}
	l := limits{
		time:   cmp.Or(s.MaxTime, 10*time.Minute),
		memory: size("memory", s.MaxMemory, defaultMemory(ram, ceiling), 32*mib),
		disk:   size("disk", s.MaxDisk, 4*gib, mib),
		cache:  size("cache_size", s.MaxCache, 2*gib, mib),
		output: size("output", s.MaxOutput, 64*mib, keptOutput),
	}
	l.processes = cmp.Or(s.MaxProcesses, int(min(max(l.memory/mib, 256), 1024)))
	if l.processes < 16 {
		errs = append(errs, fmt.Errorf("sandbox.processes is %d: give at least 16", l.processes))
	}
	if l.time < 0 {
		errs = append(errs, fmt.Errorf("sandbox.timeout is %s: give a time such as 10m", l.time))
	}
	return l, errors.Join(errs...)
}

// env is what every command starts with. Toolchains size themselves by the whole
// machine unless they are told otherwise.
func (l limits) env() []string {
	const perCompiler = 512 * mib
	jobs := strconv.Itoa(min(max(int(l.memory/perCompiler), 1), runtime.NumCPU()))
	return []string{
		"HOME=" + homeDir,
		"TMPDIR=/tmp",
		"LANG=C.UTF-8",
		"GOFLAGS=-p=" + jobs,
		fmt.Sprintf("GOMEMLIMIT=%dMiB", l.memory/2/mib),
		fmt.Sprintf("NODE_OPTIONS=--max-old-space-size=%d", l.memory*3/4/mib),
		"CARGO_BUILD_JOBS=" + jobs,
		"CMAKE_BUILD_PARALLEL_LEVEL=" + jobs,
		// A build tool and the JVM of its tests run at once.
		fmt.Sprintf("JAVA_TOOL_OPTIONS=-XX:MaxRAM=%dm -XX:MaxRAMPercentage=40", l.memory/mib),
	}
}

// tmpRoom is the size of /tmp in a container or at E2B. In a container it counts as memory,
// and must leave some.
func (l limits) tmpRoom() int64 { return min(l.disk, l.memory/2) }

// A breach is why a command was stopped.
type breach struct {
	limit Limit
	// detail gives the bound, and how to raise it.
	detail string
}

func (b breach) Error() string {
	return fmt.Sprintf("sandbox: stopped at the %s limit (%s)", b.limit, b.detail)
}

func (l limits) breach(limit Limit) breach {
	var detail string
	switch limit {
	case Time:
		detail = l.time.String() + "; sandbox.timeout"
	case Memory:
		detail = sizeText(l.memory) + "; sandbox.memory"
	case Processes:
		detail = strconv.Itoa(l.processes) + " with threads; sandbox.processes"
	case Disk:
		detail = sizeText(l.disk) + "; sandbox.disk"
	case Output:
		detail = sizeText(l.output) + "; sandbox.output"
	}
	return breach{limit, detail}
}

func (l limits) cacheBreach() breach {
	return breach{Disk, sizeText(l.cache) + " of dependencies; sandbox.cache_size"}
}

func outBreach() breach {
	return breach{Output, fmt.Sprintf("%s in %d files in %s", sizeText(maxFiles), maxFileCount, OutDir)}
}

func sizeText(n int64) string { return humanize.IBytes(uint64(n)) }
