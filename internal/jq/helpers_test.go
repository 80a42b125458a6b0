package jq

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// checkLine runs a line of the form "program => outputs as JSON" or "program => error: words".
func checkLine(t *testing.T, r Runner, line string) {
	t.Helper()
	program, want, _ := strings.Cut(line, " => ")
	got, err := r.Run(t.Context(), program, nil, nil)
	if words, fails := strings.CutPrefix(want, "error: "); fails {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gave %v, %v; want an error with %q", program, got, err, words)
		}
	} else if err != nil || !cmp.Equal(data(t, "["+want+"]"), got) {
		text, _ := json.Marshal(got)
		t.Errorf("%s gave %s, %v; want %s", program, text, err, want)
	}
}

func TestHelpers(t *testing.T) {
	for _, path := range []string{"testdata/helpers.txt", "../../docs/jq.md"} {
		text, err := os.ReadFile(path)
		lines := regexp.MustCompile(`(?m)^.* => .*$`).FindAllString(string(text), -1)
		if err != nil || len(lines) == 0 {
			t.Fatalf("%s has no examples: %v", path, err)
		}
		bothWays(t, func(t *testing.T, r Runner) {
			for _, line := range lines {
				checkLine(t, r, line)
			}
		})
	}
}

func TestHelpersFitAPrompt(t *testing.T) {
	if len(Helpers) >= 600 {
		t.Errorf("the list takes %d bytes", len(Helpers))
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		cents, more, seconds := random.Int64N(2e11)-1e11, random.Int64N(1e11), random.Int64N(3e9)
		for _, line := range []string{
			fmt.Sprintf(`%d / 100 | [toamount("$1,234.50", "1.234,50 €", "(0.00)", "1 234,50") | fromamount * 100] | unique[] => %[1]d`, cents),
			fmt.Sprintf(`(%d / 100 + %d / 100) * 100 => %d`, cents, more, cents+more),
			fmt.Sprintf(`%d | [todate("America/St_Johns"; "", "%%a, %%d %%b %%Y %%T %%z", "%%B %%-d, %%Y %%I:%%M:%%S %%p %%:z") | fromdate] | unique[] => %[1]d`, seconds),
		} {
			checkLine(t, Runner{}, line)
		}
	}
}
