package suites

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/restgpt-go/restgpt/internal/file"
)

// download returns the path of a file in the user's cache, and fetches it unless it is there with the right checksum.
func download(ctx context.Context, url, checksum string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cached := filepath.Join(cache, "restgpt", "downloads", checksum[:12]+"-"+path.Base(url))
	intact := func(data []byte) bool { return fmt.Sprintf("%x", sha256.Sum256(data)) == checksum }
	if data, err := os.ReadFile(cached); err == nil && intact(data) {
		return cached, nil
	}
	data, err := fetch(ctx, url)
	if err != nil {
		return "", fmt.Errorf("cannot download %s: %w", path.Base(url), err)
	}
	if !intact(data) {
		return "", fmt.Errorf("%s is not the expected file: its checksum differs", url)
	}
	return cached, file.Store(cached, data)
}

func fetch(ctx context.Context, url string) ([]byte, error) {
	const maxBytes = 16 << 20
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, resp.Status)
	}
	return io.ReadAll(io.LimitReader(resp.Body, maxBytes))
}
