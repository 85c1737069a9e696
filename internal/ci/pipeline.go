package ci

import (
	"cmp"
	_ "embed" // for the pipelines
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

//go:embed pipelines/github.yml
var githubPipeline string

// Pipeline returns a pipeline for the forge, and its path from the git root. The pipeline builds
// adrcheck from source, which is written GIT-URL[@REF]. read returns a file of the project, or nil.
// If GitLab's one file exists, the content is a job that fits into it.
func Pipeline(forge, source string, read func(path string) []byte) (path string, content []byte, err error) {
	var template string
	switch Forge(forge) {
	case GitHub:
		path, template = ".github/workflows/adrcheck.yml", githubPipeline
	case GitLab:
		path = ".gitlab-ci.yml"
		template = gitlabPipeline(read(path))
	default:
		return "", nil, fmt.Errorf("--ci %q is not known; use github or gitlab", forge)
	}
	address, ref, err := splitSource(source)
	if err != nil {
		return "", nil, fmt.Errorf("--source: %w", err)
	}
	fill := strings.NewReplacer("SOURCE_HERE", strconv.Quote(address),
		"REF_HERE", strconv.Quote(cmp.Or(ref, "HEAD")), "\r\n", "\n")
	return path, []byte(fill.Replace(template)), nil
}

// sourcePunctuation is all that a source may hold beside ASCII letters and digits. It leaves out
// whatever YAML, a shell or a forge's own expansion would act on.
const sourcePunctuation = "._~/:@+%-"

var sourceSchemes = []string{"https", "http", "ssh", "git", "file"}

const sourceExample = "write GIT-URL[@REF], such as https://example.com/OWNER/adrcheck.git@main"

// splitSource parts the address from the ref. Its errors never quote the source, which may hold a password.
func splitSource(source string) (address, ref string, err error) {
	for _, r := range source {
		alphanumeric := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
		if !alphanumeric && !strings.ContainsRune(sourcePunctuation, r) {
			return "", "", fmt.Errorf("the character %q is not allowed; %s", r, sourceExample)
		}
	}
	start, err := pathStart(source)
	if err != nil {
		return "", "", err
	}
	// An @ before the path belongs to the user, as in git@host:path.
	address = source
	if at := strings.LastIndexByte(source, '@'); at >= start {
		address, ref = source[:at], source[at+1:]
		if ref == "" || ref[0] == '-' || strings.Contains(ref, "..") || strings.ContainsAny(ref, ":~") {
			return "", "", errors.New("what follows the last @ is not a branch, tag or commit; " + sourceExample)
		}
	}
	if strings.Trim(address[start:], "/") == "" {
		return "", "", errors.New("the address names no repository; " + sourceExample)
	}
	return address, ref, nil
}

// pathStart returns where the repository's path begins in a URL, an scp-style address or an absolute path.
func pathStart(source string) (int, error) {
	if scheme, rest, found := strings.Cut(source, "://"); found {
		if !slices.Contains(sourceSchemes, scheme) {
			return 0, fmt.Errorf("the scheme must be one of %s", strings.Join(sourceSchemes, ", "))
		}
		authority, _, _ := strings.Cut(rest, "/")
		if user, _, found := strings.Cut(authority, "@"); found && (scheme != "ssh" || strings.Contains(user, ":")) {
			return 0, errors.New("the address holds credentials, and the pipeline is going to be committed; leave them out")
		}
		return len(scheme) + len("://") + len(authority), nil
	}
	if strings.HasPrefix(source, "/") {
		return 0, nil
	}
	host, rest, found := strings.Cut(source, ":")
	if !found || host == "" || host[0] == '-' || strings.Contains(host, "/") || strings.HasPrefix(rest, ":") {
		return 0, errors.New("this is not an address that git can clone; " + sourceExample)
	}
	return len(host) + 1, nil
}
