package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"adrcheck/internal/report"
	"adrcheck/model"
)

// A result goes into an agent's context, so each part of it has a limit.
const (
	// maxText is the most bytes of one string.
	maxText = 2000
	// maxListed is the most items of a list inside an item of a page.
	maxListed = 20
	// maxPageBytes is the size to which a page is cut, unless it has only one item.
	maxPageBytes           = 48 << 10
	defaultLimit, maxLimit = 25, 200
)

// paging is the arguments that choose a page.
type paging struct {
	Offset int `json:"offset,omitempty" jsonschema:"how many items to skip: the next_offset of the page before"`
	Limit  int `json:"limit,omitempty" jsonschema:"the most items of each list; 25 unless given, and 200 at most"`
}

// page is the part of a result that leads to the rest.
type page struct {
	NextOffset int `json:"next_offset,omitempty" jsonschema:"the offset of the next page; absent on the last"`
}

// window is the items of one page, in lists that may be longer.
type window struct {
	from, to int
	page
}

func inWindow[T any](items []T, w window) []T {
	return append([]T{}, items[min(w.from, len(items)):min(w.to, len(items))]...)
}

// paged returns the largest page that build makes within the limits. total is the length of its longest list.
func paged[Out any](p paging, total int, build func(window) Out) (out Out, err error) {
	if p.Offset < 0 || p.Limit < 0 {
		return out, fmt.Errorf("offset %d, limit %d: expected numbers that are not negative", p.Offset, p.Limit)
	}
	from := min(p.Offset, total)
	for limit := min(cmp.Or(p.Limit, defaultLimit), maxLimit); ; limit /= 2 {
		w := window{from: from, to: from + limit}
		if w.to < total {
			w.NextOffset = w.to
		}
		out = build(w)
		if data, err := json.Marshal(out); err != nil || len(data) <= maxPageBytes || limit == 1 {
			return out, err
		}
	}
}

func firstFew[T any](items []T) []T { return items[:min(len(items), maxListed)] }

func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "…"
}

// bounded returns a copy of a result with each string clipped, and its secrets hidden.
func bounded[Out any](result Out, secrets []string) (out Out, err error) {
	// The result shares its lists with the workspace.
	data, err := json.Marshal(result)
	if err == nil {
		err = json.Unmarshal(data, &out)
	}
	rewriteStrings(reflect.ValueOf(&out), func(text string) string { return clip(report.RedactText(text, secrets)) })
	return out, err
}

func rewriteStrings(value reflect.Value, rewrite func(string) string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(rewrite(value.String()))
	case reflect.Pointer:
		rewriteStrings(value.Elem(), rewrite)
	case reflect.Slice:
		for i := range value.Len() {
			rewriteStrings(value.Index(i), rewrite)
		}
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() || field.Anonymous {
				rewriteStrings(inner, rewrite)
			}
		}
	}
}

// checkResult is a check of the JSON report, with its lists cut short.
type checkResult struct {
	model.Check
	TotalViolations int `json:"total_violations" jsonschema:"how many there are, listed or not"`
}

func brief(check model.Check) checkResult {
	total := len(check.Violations)
	check.Violations, check.Allowances = firstFew(check.Violations), firstFew(check.Allowances)
	check.Claims = firstFew(check.Claims)
	return checkResult{check, total}
}

func briefClaim(claim model.Claim) model.Claim {
	claim.Pins = append([]model.Pin{}, firstFew(claim.Pins)...)
	for i, pin := range claim.Pins {
		claim.Pins[i].Resolved = firstFew(pin.Resolved)
	}
	if claim.Narrow != nil {
		claim.Narrow = new(*claim.Narrow)
		claim.Narrow.Violations = firstFew(claim.Narrow.Violations)
	}
	return claim
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
