package browser

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/restgpt-go/restgpt/browser/internal/outline"
)

func (a *action) click(n *outline.Node) error { return a.point(n, true) }

// point moves the mouse to the node, and clicks if asked.
func (a *action) point(n *outline.Node, clicks bool) error {
	var at *struct {
		X, Y, Left, Top float64
		Framed          bool
	}
	if err := a.script(n, "aim", clicks, &at); err != nil || at == nil {
		return err
	}
	if at.Framed { // a frame does not know where it lies in the window
		var boxes struct{ Quads [][8]float64 }
		if err := a.tab().call(a.ctx, "DOM.getContentQuads", params{"backendNodeId": n.DOM}, &boxes); err != nil || len(boxes.Quads) == 0 {
			return errors.Join(errors.New("it is not in sight"), err)
		}
		at.X, at.Y = at.X-at.Left+boxes.Quads[0][0], at.Y-at.Top+boxes.Quads[0][1]
	}
	events := []params{{"type": "mouseMoved", "x": at.X, "y": at.Y}}
	if clicks {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			events = append(events, params{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
		}
	}
	return a.dispatch("Input.dispatchMouseEvent", events...)
}

func (a *action) dispatch(method string, events ...params) error {
	for _, event := range events {
		// The event may be what closed the tab.
		if err := a.tab().call(a.ctx, method, event, nil); err != nil && !errors.Is(err, chromedp.ErrTargetDetached) {
			return err
		}
	}
	return nil
}

// press presses a key with any modifiers, as in "Control+a".
func (a *action) press(combination string) error {
	var modifiers kb.Modifier
	name := combination
	for {
		prefix, rest, _ := strings.Cut(name, "+")
		if rest == "" {
			break
		}
		switch strings.ToLower(strings.TrimSpace(prefix)) {
		case "alt":
			modifiers |= kb.ModifierAlt
		case "control", "ctrl":
			modifiers |= kb.ModifierCtrl
		case "meta", "cmd":
			modifiers |= kb.ModifierMeta
		case "shift":
			modifiers |= kb.ModifierShift
		default:
			return fmt.Errorf("there is no modifier %q: use Control, Shift, Alt or Meta", prefix)
		}
		name = strings.TrimSpace(rest)
	}
	key := findKey(name)
	if key == nil {
		return fmt.Errorf("there is no key %q: give a character, or a name such as Enter, Tab, Escape or ArrowDown", name)
	}
	event := func(kind string) params {
		return params{"type": kind, "key": key.Key, "code": key.Code, "windowsVirtualKeyCode": key.Windows, "modifiers": int(modifiers)}
	}
	down := event("keyDown")
	if key.Print && modifiers&^kb.ModifierShift == 0 {
		down["text"] = key.Text
	}
	return a.dispatch("Input.dispatchKeyEvent", down, event("keyUp"))
}

func findKey(name string) *kb.Key {
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		if r < utf8.RuneSelf && kb.Keys[r] != nil {
			return kb.Keys[r]
		}
		return &kb.Key{Key: name, Text: name, Print: true}
	}
	if strings.EqualFold(name, "Space") {
		return kb.Keys[' ']
	}
	for _, key := range kb.Keys {
		if strings.EqualFold(key.Key, name) {
			return key
		}
	}
	return nil
}

func selectAll() string {
	if runtime.GOOS == "darwin" {
		return "Meta+a"
	}
	return "Control+a"
}

// write replaces the text of a field. The last character is a real key press, for which suggestions and checks listen.
func (a *action) write(n *outline.Node, text string) error {
	var mayBeEditor bool
	err := a.script(n, "focus", true, &mayBeEditor)
	if err == nil && mayBeEditor {
		err = a.press(selectAll())
	}
	if err != nil {
		return err
	}
	if text == "" {
		return a.press("Delete")
	}
	last, size := utf8.DecodeLastRuneInString(text)
	if last < ' ' || last > '~' {
		size = 0
	}
	if start := text[:len(text)-size]; start != "" {
		if err := a.dispatch("Input.insertText", params{"text": start}); err != nil {
			return err
		}
	}
	if size == 0 {
		return nil
	}
	return a.press(string(last))
}
