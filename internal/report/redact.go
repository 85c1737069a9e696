package report

import (
	"reflect"
	"slices"
	"strings"

	"adrcheck/model"
)

const mask = "***"

// Redact replaces each secret with asterisks, in every string of r.
func Redact(r *model.Report, secrets []string) {
	if masker := newMasker(secrets); masker != nil {
		// Reflection reaches the fields that the model gains later, too.
		redactValue(reflect.ValueOf(r), masker)
	}
}

// RedactText replaces each secret in s with asterisks.
func RedactText(s string, secrets []string) string {
	if masker := newMasker(secrets); masker != nil {
		return masker.Replace(s)
	}
	return s
}

// newMasker returns nil when there is nothing to hide.
func newMasker(secrets []string) *strings.Replacer {
	// The longest goes first, so that a secret that starts with another is hidden whole.
	longestFirst := slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range longestFirst {
		if secret != "" {
			pairs = append(pairs, secret, mask)
		}
	}
	if pairs == nil {
		return nil
	}
	return strings.NewReplacer(pairs...)
}

func redactValue(value reflect.Value, masker *strings.Replacer) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(masker.Replace(value.String()))
	case reflect.Pointer:
		redactValue(value.Elem(), masker)
	case reflect.Slice:
		for i := range value.Len() {
			redactValue(value.Index(i), masker)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				redactValue(field, masker)
			}
		}
	}
}
