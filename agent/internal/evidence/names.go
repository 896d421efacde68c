package evidence

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// nameWords returns the words that name a zone. A name such as "7" or "A" counts
// only as "zone 7" or "zone A", lest an amount or an article pass for it.
func nameWords(name string) []string {
	words := scan(name)
	if len(words) == 1 && (len(words[0]) == 1 || isDigit(rune(words[0][0]))) {
		return []string{"zone", words[0]}
	}
	return words
}

// Likeliest returns up to limit of the names that a note might mean: first those
// that it has in full, then those with most words in it.
func Likeliest(names []string, note string, limit int) []string {
	said := map[string]bool{}
	for _, word := range scan(note) {
		said[word] = true
	}
	type candidate struct {
		name           string
		missing, found int
	}
	var candidates []candidate
	for _, name := range names {
		c := candidate{name: name}
		for _, word := range scan(name) {
			if said[word] {
				c.found += utf8.RuneCountInString(word)
			} else {
				c.missing++
			}
		}
		if c.found > 0 {
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.missing-b.missing, b.found-a.found) })
	var likeliest []string
	for _, c := range candidates[:min(len(candidates), limit)] {
		likeliest = append(likeliest, c.name)
	}
	return likeliest
}
