package store

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Op is how a filter compares.
type Op string

// The operators. Ne, Lacks and Empty hold for null, and no other does.
const (
	Eq     Op = "eq"
	Ne     Op = "ne"
	Lt     Op = "lt"
	Le     Op = "le"
	Gt     Op = "gt"
	Ge     Op = "ge"
	Has    Op = "has"    // a text contains it in any case, or a list has it as an item
	Lacks  Op = "lacks"  // the opposite
	Starts Op = "starts" // a text begins with exactly it
	Empty  Op = "empty"
	Set    Op = "set"
)

// Ops lists the operators that apply to a type.
func (t Type) Ops() []Op {
	switch t {
	case Text:
		return []Op{Has, Lacks, Eq, Ne, Starts, Empty, Set}
	case Boolean:
		return []Op{Eq, Ne, Empty, Set}
	case List:
		return []Op{Has, Lacks, Empty, Set}
	case Time:
		return []Op{Ge, Lt, Starts, Empty, Set}
	default:
		return []Op{Eq, Ne, Lt, Le, Gt, Ge, Empty, Set}
	}
}

// Filter is a condition on one column. Its value is bound, and never becomes SQL.
type Filter struct {
	Column string `json:"column"`
	Op     Op     `json:"op"`
	Value  string `json:"value"`
}

// condition is a filter that fits its table. value is a string, or a float64 for a number or boolean.
type condition struct {
	column Column
	op     Op
	value  any
}

func (t Table) condition(f Filter) (condition, error) {
	column, err := t.Column(f.Column)
	c := condition{column, f.Op, f.Value}
	switch ops := column.Type.Ops(); {
	case err != nil:
		return c, err
	case !slices.Contains(ops, f.Op):
		return c, wrongQuery("%s cannot be compared by %q; choose one of %v", column.Name, f.Op, ops)
	case f.Op == Empty, f.Op == Set:
	case column.Type == Boolean:
		at := slices.Index([]string{"false", "true", "no", "yes", "0", "1"}, strings.ToLower(strings.TrimSpace(f.Value)))
		if c.value = float64(at % 2); at < 0 {
			return c, wrongQuery("%s is yes or no, and %q is neither", column.Name, f.Value)
		}
	case column.Type == Integer, column.Type == Real:
		number, err := strconv.ParseFloat(strings.TrimSpace(f.Value), 64)
		if c.value = number; err != nil || math.IsNaN(number) {
			return c, wrongQuery("%q is not a number; write the value for %s like 1200 or 0.5", f.Value, column.Name)
		}
	}
	return c, nil
}

// sql returns the condition on a row named t, with the values of its placeholders.
func (c condition) sql() (string, []any) {
	name := "t." + quoteName(c.column.Name)
	text, _ := c.value.(string)
	switch c.op {
	case Empty, Set:
		empty := "coalesce(" + name + ", '') = ''"
		if c.column.Type == List {
			empty = "coalesce(" + name + ", '[]') = '[]'"
		}
		return negated(c.op == Set, empty), nil
	case Has, Lacks:
		has, value := "contains_folded("+name+", ?)", strings.ToLower(text)
		if c.column.Type == List {
			has, value = "EXISTS (SELECT 1 FROM json_each("+name+") WHERE value = ?)", text
		} else if isASCII(text) && !strings.ContainsRune(text, 0) {
			// LIKE is much quicker, and folds only ASCII.
			has, value = asciiFolded(name, value)+` LIKE ? ESCAPE '\'`, "%"+strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(text)+"%"
		}
		return negated(c.op == Lacks, has), []any{value}
	case Starts:
		return name + " >= ? AND " + name + " < ?", []any{text, text + string(utf8.MaxRune)}
	default:
		return name + map[Op]string{Eq: " = ?", Ne: " IS NOT ?", Lt: " < ?", Le: " <= ?", Gt: " > ?", Ge: " >= ?"}[c.op], []any{c.value}
	}
}

// asciiFolded is the SQL for a text without the two letters beyond ASCII whose lower case is in it, if a word has that.
func asciiFolded(text, word string) string {
	for _, letter := range []string{"\u0130", "\u212a"} {
		if lower := strings.ToLower(letter); strings.Contains(word, lower) {
			text = "replace(" + text + ", '" + letter + "', '" + lower + "')"
		}
	}
	return text
}

func negated(negate bool, sql string) string {
	if negate {
		return "(" + sql + ") IS NOT true"
	}
	return sql
}

// matcher is sql for the links, which are not rows of SQLite's. They have no lists.
func (c condition) matcher() func(value any) bool {
	text, _ := c.value.(string)
	lower := strings.ToLower(text)
	return func(value any) bool {
		own, _ := value.(string)
		switch {
		case c.op == Empty, c.op == Set:
			return (value == nil || value == "") == (c.op == Empty)
		case value == nil:
			return c.op == Ne || c.op == Lacks
		case c.op == Has, c.op == Lacks:
			return containsFolded(own, lower) == (c.op == Has)
		case c.op == Starts:
			return strings.HasPrefix(own, text)
		}
		order := compareValues(value, c.value)
		return order == 0 && (c.op == Eq || c.op == Le || c.op == Ge) ||
			order < 0 && (c.op == Ne || c.op == Lt || c.op == Le) || order > 0 && (c.op == Ne || c.op == Gt || c.op == Ge)
	}
}

// compareValues orders two texts or two numbers.
func compareValues(a, b any) int {
	number := func(value any) float64 {
		if whole, ok := value.(int64); ok {
			return float64(whole)
		}
		fraction, _ := value.(float64)
		return fraction
	}
	if text, ok := a.(string); ok {
		other, _ := b.(string)
		return strings.Compare(text, other)
	}
	return cmp.Compare(number(a), number(b))
}

func containsFolded(text, lower string) bool {
	return len(text) >= len(lower) && strings.Contains(strings.ToLower(text), lower)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
