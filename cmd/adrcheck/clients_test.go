package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Real editors and agents' libraries drive the servers, set up as the manual says.
func TestClients(t *testing.T) {
	page, err := os.ReadFile(top + "/docs/editors-and-agents.md")
	if err != nil {
		t.Fatal(err)
	}
	modules := os.Getenv("ADRCHECK_NODE_MODULES")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/clients",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gitEnv()...)
			env.Vars = append(env.Vars, "GORACE=atexit_sleep_ms=0", "MODULES="+modules)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			return os.WriteFile(filepath.Join(env.WorkDir, "init.lua"), []byte(blocks(string(page), "lua")[0]), 0o666)
		},
		Condition: func(condition string) (bool, error) {
			if condition != "mcp-client" {
				return hasTool(condition)
			}
			_, err := os.Stat(filepath.Join(modules, "@modelcontextprotocol", "client"))
			if os.Getenv("ADRCHECK_REQUIRE_TOOLS") == "1" {
				return true, err
			}
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "commit": commit},
	})
}
