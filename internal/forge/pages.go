package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	perPage = 100
	// maxPages ends a list that runs in a circle.
	maxPages = 200
)

// collect reads every page of a list and keeps the wanted items. It returns all of them or none,
// since a partial list could hide the comment and lead to a second.
func collect[T any](
	ctx context.Context, c *client, address string, query url.Values, wanted func(T) bool,
) ([]T, error) {
	query.Set("per_page", strconv.Itoa(perPage))
	current := address + "?" + query.Encode()
	var kept []T
	for page := 1; page <= maxPages; page++ {
		var items []T
		header, err := c.repeatable(ctx, http.MethodGet, current, &items)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if wanted(item) {
				kept = append(kept, item)
			}
		}
		link := nextLink(header.Values("Link"))
		// GitLab filters notes after paging, so an empty page can have a next one.
		if link == "" && header.Get("X-Next-Page") == "" {
			return kept, nil
		}
		if current = c.resolve(current, link); current == "" {
			// A proxy can make the forge name itself by another origin. The token stays here.
			query.Set("page", strconv.Itoa(page+1))
			current = address + "?" + query.Encode()
		}
	}
	return nil, fmt.Errorf("the list does not end after %d pages", maxPages)
}

// resolve makes a link absolute. It returns "" unless the link stays on the API's origin.
func (c *client) resolve(current, link string) string {
	base, err := url.Parse(current)
	if err != nil || link == "" {
		return ""
	}
	target, err := base.Parse(link)
	if err != nil || !c.sameOrigin(target) {
		return ""
	}
	return target.String()
}

// nextLink returns the target of rel="next" in Link headers, or "".
func nextLink(headers []string) string {
	// Splitting at "<" and not at "," leaves the commas within a target alone.
	for _, link := range strings.Split(strings.Join(headers, ","), "<")[1:] {
		target, parameters, _ := strings.Cut(link, ">")
		for parameter := range strings.SplitSeq(parameters, ";") {
			key, value, _ := strings.Cut(strings.ToLower(parameter), "=")
			if strings.TrimSpace(key) == "rel" && slices.Contains(strings.Fields(strings.Trim(value, `", `)), "next") {
				return target
			}
		}
	}
	return ""
}
