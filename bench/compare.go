package bench

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/restgpt-go/restgpt/bench/internal/stats"
	"github.com/restgpt-go/restgpt/internal/clip"
)

// A Comparison sets two reports side by side, on the tasks that both have.
type Comparison struct {
	Version int `json:"version"`
	// A and B are named for their suites and solvers.
	A Group `json:"a"`
	B Group `json:"b"`
	// Unpaired counts the tasks that only one report has.
	Unpaired    int        `json:"unpaired"`
	Success     PairedTest `json:"success"`
	CorrectPath PairedTest `json:"correct_path"`
}

// A PairedTest says on which tasks each side did better, over all its trials.
type PairedTest struct {
	BetterInA []Task `json:"better_in_a"`
	BetterInB []Task `json:"better_in_b"`
	// P is the two-sided chance of so uneven a split between equals, by the exact sign test.
	// It is nil if the figure applies to no task.
	P *float64 `json:"p"`
}

// Compare pairs the tasks that have the same id and request in both reports.
func Compare(a, b *Report) (*Comparison, error) {
	orderA, inA := byTask(a)
	orderB, inB := byTask(b)
	var (
		pairs      [][2][]*Result
		allA, allB []*Result
	)
	for _, key := range orderA {
		if inB[key] != nil {
			pairs, allA, allB = append(pairs, [2][]*Result{inA[key], inB[key]}), append(allA, inA[key]...), append(allB, inB[key]...)
		}
	}
	if pairs == nil {
		return nil, errors.New("the two reports have no task in common: compare runs of the same suite")
	}
	return &Comparison{
		Version: formatVersion, A: Group{a.title(), addUp(allA, nil)}, B: Group{b.title(), addUp(allB, nil)},
		Unpaired: len(orderA) + len(orderB) - 2*len(pairs), Success: pairedTest(pairs, successRate), CorrectPath: pairedTest(pairs, pathRate),
	}, nil
}

func byTask(r *Report) (order [][2]string, trials map[[2]string][]*Result) {
	trials = map[[2]string][]*Result{}
	for i, result := range r.Results {
		key := [2]string{result.ID, result.Request}
		if trials[key] == nil {
			order = append(order, key)
		}
		trials[key] = append(trials[key], &r.Results[i])
	}
	return order, trials
}

func pairedTest(pairs [][2][]*Result, rate rate) PairedTest {
	test, applies := PairedTest{BetterInA: []Task{}, BetterInB: []Task{}}, false
	for _, pair := range pairs {
		a, b := rate.of(pair[0]), rate.of(pair[1])
		if a == nil || b == nil {
			continue
		}
		if applies = true; *a > *b {
			test.BetterInA = append(test.BetterInA, pair[0][0].Task)
		} else if *b > *a {
			test.BetterInB = append(test.BetterInB, pair[0][0].Task)
		}
	}
	if applies {
		test.P = new(stats.SignTest(len(test.BetterInA), len(test.BetterInB)))
	}
	return test
}

// WriteText writes the comparison for a terminal.
func (c *Comparison) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "A: %s\nB: %s\n%s in common, %d in only one\n", c.A.Name, c.B.Name, clip.Count(c.A.Tasks, "task"), c.Unpaired)
	if c.A.Errors+c.B.Errors > 0 {
		fmt.Fprintf(&text, "Harness errors, which count as failures: %d in A, %d in B\n", c.A.Errors, c.B.Errors)
	}
	c.Success.write(&text, "Success")
	c.CorrectPath.write(&text, "Correct path")
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\nFigure\tA\tB")
	inB := map[string]string{}
	for _, row := range c.B.rows() {
		inB[row.Label] = row.Value
	}
	for _, row := range c.A.rows() {
		if value, ok := inB[row.Label]; ok {
			fmt.Fprintf(table, "%s\t%s\t%s\n", row.Label, row.Value, value)
		}
	}
	table.Flush()
	return writeClean(w, text.String())
}

func (t PairedTest) write(w io.Writer, figure string) {
	if t.P == nil {
		return
	}
	fmt.Fprintf(w, "\n%s: A is better on %s, B on %d; p = %.3g\n", figure, clip.Count(len(t.BetterInA), "task"), len(t.BetterInB), *t.P)
	for side, tasks := range [][]Task{t.BetterInA, t.BetterInB} {
		for _, task := range tasks {
			fmt.Fprintf(w, "    %c  %s: %s\n", "AB"[side], task.ID, clip.Line(task.Request, 100))
		}
	}
}
