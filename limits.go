package restgpt

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/restgpt-go/restgpt/executor"
)

// Limits bound one run. A zero field means the default, which is given in brackets.
type Limits struct {
	Steps      int // sub-tasks and questions [20]
	ModelCalls int // [50]
	Tokens     int // of prompts and replies together [1,000,000]
	Requests   int // HTTP requests, with pages and retries [20,000]
	Repairs    int // of one call's arguments, and of its program [2]
	Pages      int // of one list [10,000]
	FanOut     int // calls made from one list [5,000]
	Parallel   int // reads at once [4]

	ReplyBytes    int64         // of one reply, after decompression [32 MiB], and of the pages of a list [256 MiB]
	Wait          time.Duration // of one call, for what it waits for [10 min]
	ProgramTime   time.Duration // of one jq program [5 s]
	ProgramMemory int64         // of one jq program, in bytes; needs [Config.IsolatePrograms] [1 GiB]
	ProgramOutput int64         // of one jq program, in bytes [64 MiB]
}

// maxIdleModelCalls ends a run whose model gets nowhere: this many calls in a row with no request answered.
const maxIdleModelCalls = 12

// withDefaults fills in the limits that the loop enforces. The caller and jq have their own defaults.
func (l Limits) withDefaults() (Limits, error) {
	if min(l.Steps, l.ModelCalls, l.Tokens, l.Requests, l.Repairs, l.Pages, l.FanOut, l.Parallel) < 0 ||
		min(l.ReplyBytes, int64(l.Wait), int64(l.ProgramTime), l.ProgramMemory, l.ProgramOutput) < 0 {
		return l, errors.New("a limit is negative: give a positive number, or zero for the default")
	}
	l.Steps = cmp.Or(l.Steps, 20)
	l.ModelCalls = cmp.Or(l.ModelCalls, 50)
	l.Tokens = cmp.Or(l.Tokens, 1_000_000)
	l.Requests = cmp.Or(l.Requests, 20_000)
	l.Repairs = cmp.Or(l.Repairs, 2)
	l.FanOut = cmp.Or(l.FanOut, 5000)
	l.Parallel = cmp.Or(l.Parallel, 4)
	return l, nil
}

// limitReached takes the name that the limit has in --max and the config file.
func limitReached(limit int, name string) error {
	return fmt.Errorf("%w (%s=%d): ask for less, or raise it with --max %s=… (Config.Limits in Go)", executor.ErrLimit, name, limit, name)
}
