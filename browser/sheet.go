package browser

import (
	"cmp"
	"fmt"
	"slices"
)

// A sheet is what rows.js reads on one page.
type sheet struct {
	List any
	URL  string
	Rows []row
	// IDs tell the rows that stay on the page, as it grows, from new ones that read the same.
	IDs []float64
	// Tops are the rows' distances from the top of what scrolls.
	Tops                        []int
	HasNext, HasEarlier, Unsure bool
	// Scrolled is set if the list is not at its top, and Deep if it has room for rows that are not drawn.
	Scrolled, Deep bool
	// PossiblePager names a control that may lead on. An icon's name is empty.
	PossiblePager *string
	Declared      int
}

type identity struct {
	id   float64
	text string
}

func (s sheet) identity(i int) identity { return identity{s.IDs[i], s.Rows[i].Text} }

// unseen returns the rows that no earlier sheet had.
func (s sheet) unseen(seen map[identity]bool, before sheet) (fresh []row) {
	for i, r := range s.Rows {
		if !seen[s.identity(i)] {
			fresh = append(fresh, r)
		}
	}
	// A list that is drawn anew as it grows starts with the rows that it had.
	if had := len(before.Rows); had > 0 && len(fresh) > had && fmt.Sprint(fresh[:had]) == fmt.Sprint(before.Rows) {
		return fresh[had:]
	}
	return fresh
}

// dropsRowsOf reports whether any row of before has been taken away, drawn anew, or used for another item.
func (s sheet) dropsRowsOf(before sheet) bool {
	kept := map[identity]bool{}
	for i := range s.Rows {
		kept[s.identity(i)] = true
	}
	for i := range before.Rows {
		if !kept[before.identity(i)] {
			return true
		}
	}
	return false
}

// below returns the rows under the lowest of before. If that one is gone, the two do not join, and rows may lie between.
func (s sheet) below(before sheet) (rows []row, joins bool) {
	lowest := before.downwards()[len(before.Rows)-1]
	order, joint := s.downwards(), -1
	shift := func(i int) int { return max(s.Tops[i]-before.Tops[lowest], before.Tops[lowest]-s.Tops[i]) }
	for at, i := range order {
		// Of rows that read the same, it is the one that has moved least.
		if s.Rows[i].Text == before.Rows[lowest].Text && (joint < 0 || shift(i) <= shift(order[joint])) {
			joint = at
		}
	}
	for _, i := range order[joint+1:] {
		rows = append(rows, s.Rows[i])
	}
	return rows, joint >= 0
}

// downwards returns the rows' indexes from top to bottom. A list that reuses its nodes has them in any order.
func (s sheet) downwards() []int {
	order := make([]int, len(s.Rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.Tops[i], s.Tops[j]) })
	return order
}
