package usage

import "slices"

// An Order holds the field names of objects as they were spelled, one list for each object, the likeliest first.
// jq's own objects keep no order.
type Order [][]string

// mostLists bounds an order, which grows with each fact that it passes through.
const mostLists = 64

// Order returns how the objects in the output were spelled. of gives the same for a variable, and for the input as "".
func (u *Usage) Order(of func(root string) Order) Order {
	var order Order
	add := func(lists ...[]string) {
		for _, names := range lists {
			if len(names) > 0 && len(order) < mostLists && !slices.ContainsFunc(order, func(known []string) bool { return slices.Equal(known, names) }) {
				order = append(order, names)
			}
		}
	}
	u.output.visit(func(part *value) {
		for _, path := range part.paths {
			add(of(path.Root)...)
		}
		add(part.order)
	})
	// Where the output cannot be followed, what was built last is nearest to it.
	for _, names := range slices.Backward(u.built) {
		add(names)
	}
	for _, variable := range u.Variables {
		add(of(variable)...)
	}
	return order
}

// Sort puts an object's field names in order: as an object of just those fields was spelled, or else as each was first
// spelled. Those that never were come last, by the alphabet.
func (o Order) Sort(names []string) []string {
	names = slices.Sorted(slices.Values(names))
	isAbsent := func(name string) bool { _, found := slices.BinarySearch(names, name); return !found }
	for _, spelled := range o {
		if len(spelled) == len(names) && !slices.ContainsFunc(spelled, isAbsent) {
			return spelled
		}
	}
	spelled := slices.DeleteFunc(extended(nil, slices.Concat(o...)...), isAbsent)
	return append(spelled, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(spelled, name) })...)
}

func extended(names []string, more ...string) []string {
	names = slices.Clip(names)
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
