package file_test

import (
	"testing"

	"github.com/restgpt-go/restgpt/internal/file"
)

func TestText(t *testing.T) {
	for data, want := range map[string]string{"": "", "a": "a", "é": "é", "\ufeffé": "é", "\xff\xfe\xe9\x00": "é", "\xfe\xff\x00\xe9": "é"} {
		if got := string(file.Text([]byte(data))); got != want {
			t.Errorf("%q gave %q, want %q", data, got, want)
		}
	}
}
