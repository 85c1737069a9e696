package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// maxReportBytes bounds what Read takes into memory.
const maxReportBytes = 64 << 20

const howToMakeOne = "write one with `adrcheck --output json=FILE`"

// ErrEmpty is what Read says of the output of a run that wrote no report.
var ErrEmpty = errors.New("the report is empty; " + howToMakeOne)

// Read decodes a JSON report from an untrusted source. It ignores fields that it does not know,
// and refuses a newer version and anything that is not a report.
func Read(r io.Reader) (*model.Report, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxReportBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading the report: %w", err)
	case len(data) > maxReportBytes:
		return nil, fmt.Errorf("the report is larger than %d MiB", maxReportBytes>>20)
	}
	// Windows PowerShell redirects output as UTF-16.
	if data = textfile.UTF8(data); len(bytes.TrimSpace(data)) == 0 {
		return nil, ErrEmpty
	}

	// The version is read first, since a newer one may give other fields another shape.
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, decodingError(data, err)
	}
	if head.Version > model.Version {
		return nil, fmt.Errorf("the report has version %d and this adrcheck reads version %d; upgrade adrcheck",
			head.Version, model.Version)
	}
	var report model.Report
	if err := json.Unmarshal(data, &report); err != nil {
		return nil, decodingError(data, err)
	}
	// Without this, any JSON object would read as "all clear".
	if report.Version < 1 || report.Findings == nil {
		return nil, errors.New(`this is not an adrcheck report: it needs "version" and "findings"; ` + howToMakeOne)
	}
	return &report, nil
}

func decodingError(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: the report is not JSON: %w; %s", positionIn(data, syntax.Offset), err, howToMakeOne)
	}
	if shape, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := "the top level"
		if shape.Field != "" {
			field = fmt.Sprintf("%q", shape.Field)
		}
		return fmt.Errorf("%s: this is not an adrcheck report: %s cannot be a JSON %s; %s",
			positionIn(data, shape.Offset), field, clip(shape.Value, 40), howToMakeOne)
	}
	return fmt.Errorf("decoding the report: %w", err)
}

// positionIn names the place of the last of the bytes that the decoder has consumed.
func positionIn(data []byte, consumed int64) string {
	before := data[:min(max(consumed-1, 0), int64(len(data)))]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	line, column := bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(before[lineStart:])+1
	return fmt.Sprintf("line %d, column %d", line, column)
}
