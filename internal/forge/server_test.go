package forge

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"adrcheck/internal/ci"
)

const (
	token = "tok_0123456789abcdef"
	head  = "2222222222222222222222222222222222222222"
)

type stored struct {
	id           int
	author, body string
}

// fault may answer in the server's place. serve gives the ordinary answer, with its effects.
type fault func(w http.ResponseWriter, r *http.Request, serve func(http.ResponseWriter))

// server is a forge on the loopback interface that holds one request, number 7, and its comments.
type server struct {
	*httptest.Server
	forge ci.Forge

	// These are set before the first request.
	login    string
	personal bool
	head     string
	maxBody  int
	pulls    string

	mu       sync.Mutex
	comments []stored
	lastID   int
	faults   map[string][]fault
	calls    map[string]int
}

func newServer(t *testing.T, forge ci.Forge) *server {
	s := &server{forge: forge, login: actionsBot, head: head, maxBody: 65536, faults: map[string][]fault{}, calls: map[string]int{}}
	mux := http.NewServeMux()
	route := func(pattern, operation string, handler http.HandlerFunc) {
		mux.HandleFunc(pattern, s.guarded(operation, handler))
	}
	if forge == ci.GitLab {
		s.login, s.personal = "project_42_bot", true
		const request = "/api/v4/projects/42/merge_requests/7"
		route("GET /api/v4/user", "user", s.user)
		route("GET "+request, "request", s.request)
		route("GET "+request+"/notes", "list", s.list)
		route("POST "+request+"/notes", "create", s.create)
		route("PUT "+request+"/notes/{id}", "update", s.update)
		route("DELETE "+request+"/notes/{id}", "delete", s.update)
	} else {
		const repository = "/api/v3/repos/acme/shop"
		route("GET /api/v3/user", "user", s.user)
		route("GET "+repository+"/pulls", "pulls", s.listPulls)
		route("GET "+repository+"/pulls/7", "request", s.request)
		route("GET "+repository+"/issues/7/comments", "list", s.list)
		route("GET /api/v3/repositories/99/issues/7/comments", "list", s.list)
		route("POST "+repository+"/issues/7/comments", "create", s.create)
		route("PATCH "+repository+"/issues/comments/{id}", "update", s.update)
		route("DELETE "+repository+"/issues/comments/{id}", "delete", s.update)
	}
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

func (s *server) guarded(operation string, handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		authorized := r.Header.Get("Authorization") == "Bearer "+token
		if s.forge == ci.GitLab {
			authorized = r.Header.Get("PRIVATE-TOKEN") == token
		}
		if !authorized || r.UserAgent() != "adrcheck" {
			http.Error(w, `{"message":"Bad credentials"}`, http.StatusUnauthorized)
			return
		}
		serve := func(w http.ResponseWriter) {
			s.mu.Lock()
			defer s.mu.Unlock()
			handler(w, r)
		}
		if f := s.nextFault(operation); f != nil {
			f(w, r, serve)
		} else {
			serve(w)
		}
	}
}

func (s *server) nextFault(operation string) fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls[operation]++
	queue := s.faults[operation]
	if len(queue) == 0 {
		return nil
	}
	s.faults[operation] = queue[1:]
	return queue[0]
}

// fail makes the next calls of an operation go wrong.
func (s *server) fail(operation string, times int, f fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[operation] = append(s.faults[operation], slices.Repeat([]fault{f}, times)...)
}

func (s *server) count(operation string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[operation]
}

func (s *server) add(author, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store(author, body)
}

func (s *server) store(author, body string) stored {
	s.lastID++
	s.comments = append(s.comments, stored{s.lastID, author, strings.TrimSpace(body)})
	return s.comments[len(s.comments)-1]
}

func (s *server) by(author string) []stored {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.comments), func(c stored) bool { return c.author != author })
}

func (s *server) account(login string) map[string]string {
	if s.forge == ci.GitLab {
		return map[string]string{"username": login}
	}
	return map[string]string{"login": login}
}

func (s *server) encoded(c stored) map[string]any {
	key := map[ci.Forge]string{ci.GitHub: "user", ci.GitLab: "author"}[s.forge]
	return map[string]any{"id": c.id, "body": c.body, key: s.account(c.author)}
}

func (s *server) user(w http.ResponseWriter, _ *http.Request) {
	if !s.personal {
		http.Error(w, `{"message":"Resource not accessible by integration"}`, http.StatusForbidden)
		return
	}
	_ = json.NewEncoder(w).Encode(s.account(s.login))
}

func (s *server) request(w http.ResponseWriter, _ *http.Request) {
	if s.forge == ci.GitLab {
		fmt.Fprintf(w, `{"iid":7,"sha":%q}`, s.head)
	} else {
		fmt.Fprintf(w, `{"number":7,"head":{"sha":%q}}`, s.head)
	}
}

func (s *server) listPulls(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("head") == "fork:fix/a&b" && r.FormValue("state") == "open" {
		fmt.Fprint(w, s.pulls)
	} else {
		fmt.Fprint(w, "[]")
	}
}

func (s *server) list(w http.ResponseWriter, r *http.Request) {
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	if size = min(size, 100); size < 1 {
		size = 20
	}
	page, _ := strconv.Atoi(r.FormValue("page"))
	page = max(page, 1)
	comments := slices.Clone(s.comments)
	if s.forge == ci.GitLab && r.FormValue("sort") != "asc" {
		slices.Reverse(comments)
	}
	if page*size < len(comments) {
		if s.forge == ci.GitLab {
			w.Header().Set("X-Next-Page", strconv.Itoa(page+1))
		} else if w.Header().Get("Link") == "" {
			address := fmt.Sprintf("%s/api/v3/repositories/99/issues/7/comments?per_page=%d&page=", s.URL, size)
			w.Header().Set("Link", fmt.Sprintf(`<%s1>; rel="first", <%s%d>; rel="next"`, address, address, page+1))
		}
	}
	items := []map[string]any{}
	for _, c := range comments[min((page-1)*size, len(comments)):min(page*size, len(comments))] {
		items = append(items, s.encoded(c))
	}
	_ = json.NewEncoder(w).Encode(items)
}

func (s *server) readBody(w http.ResponseWriter, r *http.Request) (string, bool) {
	var text commentText
	if err := json.NewDecoder(r.Body).Decode(&text); err != nil || text.Body == "" || utf8.RuneCountInString(text.Body) > s.maxBody {
		http.Error(w, `{"message":"Validation Failed"}`, http.StatusUnprocessableEntity)
		return "", false
	}
	return text.Body, true
}

func (s *server) create(w http.ResponseWriter, r *http.Request) {
	if body, ok := s.readBody(w, r); ok {
		w.WriteHeader(http.StatusCreated)
		_ = json.NewEncoder(w).Encode(s.encoded(s.store(s.login, body)))
	}
}

// update lets the token change anyone's comment, as a maintainer's can.
func (s *server) update(w http.ResponseWriter, r *http.Request) {
	at := slices.IndexFunc(s.comments, func(c stored) bool { return strconv.Itoa(c.id) == r.PathValue("id") })
	if at < 0 {
		http.NotFound(w, r)
	} else if r.Method == http.MethodDelete {
		s.comments = slices.Delete(s.comments, at, at+1)
		w.WriteHeader(http.StatusNoContent)
	} else if body, ok := s.readBody(w, r); ok {
		s.comments[at].body = strings.TrimSpace(body)
		_ = json.NewEncoder(w).Encode(s.encoded(s.comments[at]))
	}
}
