package config

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func TestACheckIsWrittenAsItIsRead(t *testing.T) {
	for _, text := range []string{
		"kind: forbid\nfiles: [src, \"**/*.ts\"]\npattern: '\\bx < y'\nratchet: true\n",
		"kind: each\nfiles: [a.json]\nkey: a\nequals: {b: [1, \"2\"]}\n",
		"kind: call\nfiles: [src]\npreset: node-spawn-timeout\nmust_be: \"true\"\n",
		"kind: command\nrun: [make]\nenv: {A: b}\ntimeout: 1m30s\nbreaks: [{file: a, find: x, replace: \"\"}]\n",
	} {
		spec, err := ParseCheck("a", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if written, err := yaml.Marshal(Written(spec)); err != nil || string(written) != text {
			t.Errorf("got %v and\n%s\nwant\n%s", err, written, text)
		}
		written, _ := json.Marshal(Written(spec))
		if again, err := ParseCheck("a", written); err != nil || !reflect.DeepEqual(again, spec) {
			t.Errorf("%s: got %+v, %v", written, again, err)
		}
	}
}

func TestParseCheckValidates(t *testing.T) {
	for text, want := range map[string]string{"": "a mapping", "{kind: forbid}": "files is missing", "{kin: x}": "unknown key"} {
		if _, err := ParseCheck("a", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
