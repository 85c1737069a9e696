package suggest

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrcheck/internal/engine"
	"adrcheck/model"
)

// ParsePlace reads FILE:LINE or FILE:LINE:COLUMN, as a report prints it. The path is left as it was given.
func ParsePlace(text string) (Place, bool) {
	m := regexp.MustCompile(`^(.+?):(\d{1,9})(?::(\d{1,9}))?:?$`).FindStringSubmatch(text)
	if m == nil {
		return Place{}, false
	}
	line, _ := strconv.Atoi(m[2])
	column, _ := strconv.Atoi(m[3]) // 0 without one
	return Place{Path: m[1], Line: line, Column: column}, true
}

// For is Find for the arguments of a command: records, folders and places, or none for all the records.
// It also returns the faults of the records that could not be read.
func For(ctx context.Context, project *engine.Project, args []string, req Request) ([]Suggestion, []model.Problem, error) {
	var paths, searched []string
	for _, arg := range args {
		place, isPlace := ParsePlace(arg)
		if !isPlace {
			place.Path = arg
		}
		fromRoot, onDisk := project.Locate(place.Path)
		paths, place.Path = append(paths, onDisk), fromRoot
		if isPlace {
			req.Places = append(req.Places, place)
		} else {
			searched = append(searched, fromRoot)
		}
	}
	facts, err := project.Read(ctx, engine.Request{Paths: paths})
	if err != nil {
		return nil, nil, err
	}
	for _, record := range facts.Records {
		named := slices.Contains(searched, record.Path)
		inFolder := slices.ContainsFunc(searched, func(folder string) bool {
			return folder == "." || strings.HasPrefix(record.Path, folder+"/")
		})
		// A proposed record is checked against the code only on request, since the code is yet to follow it.
		if named || (len(args) == 0 || inFolder) && record.InForce() {
			req.Records = append(req.Records, record.Path)
		}
	}
	found, err := Find(ctx, project, facts, req)
	if err != nil {
		return nil, nil, err
	}
	for _, place := range req.Places {
		if !slices.ContainsFunc(found, func(s Suggestion) bool { return place.holds(s.Path, s.Line, s.Column) }) {
			return nil, facts.Unreadable, fmt.Errorf("%s:%d: no sentence starts here", place.Path, place.Line)
		}
	}
	return found, facts.Unreadable, nil
}

func (p Place) holds(path string, line, column int) bool {
	return p.Path == path && p.Line == line && (p.Column == 0 || p.Column == column)
}
