package bench

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/internal/file"
)

// supply gives the problem a check's files, schema and folder. They last until remove is called.
func (p *Problem) supply(check *judge.Check) (remove func(), err error) {
	remove = func() {}
	if check == nil {
		return remove, nil
	}
	if p.ResultSchema = check.ResultSchema(); len(check.Files)+len(check.Given) == 0 && !check.Saves() {
		return remove, nil
	}
	folder, err := os.MkdirTemp("", "restgpt-task-")
	if err != nil {
		return remove, err
	}
	remove = func() { os.RemoveAll(folder) }
	if check.Saves() {
		p.SaveDir = filepath.Join(folder, "saved")
	}
	for _, name := range slices.Sorted(maps.Keys(check.Files)) {
		path := filepath.Join(folder, "files", name)
		if err := file.Store(path, []byte(check.Files[name])); err != nil {
			return remove, err
		}
		p.API.Files = append(slices.Clip(p.API.Files), path)
	}
	for _, name := range slices.Sorted(maps.Keys(check.Given)) {
		path := filepath.Join(folder, "given", name)
		if err := file.Store(path, []byte(check.Given[name])); err != nil {
			return remove, err
		}
		fact, err := restgpt.ReadFact("", path)
		if err != nil {
			return remove, err
		}
		p.Given = append(p.Given, fact)
	}
	return remove, nil
}

// saved returns the SHA-256 of each file in the problem's folder, by its name.
func (p *Problem) saved() (map[string]string, error) {
	entries, _ := os.ReadDir(p.SaveDir) // there is none until a file is saved
	if len(entries) == 0 {
		return nil, nil
	}
	sums := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(p.SaveDir, entry.Name()))
		if err != nil {
			return nil, err
		}
		sums[entry.Name()] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	return sums, nil
}
