version: 1
docs: [docs/adr]

checks:
  one-process-owner:
    kind: forbid
    files: ["**/*.go"]
    except: [internal/proc, bench, "**/*_test.go"]
    imports: [os/exec]

  no-raw-process-calls:
    kind: forbid
    files: ["**/*.go"]
    except: [internal/proc]
    calls: [os.StartProcess, syscall.StartProcess, syscall.ForkExec, syscall.Exec]

  bounded-children:
    kind: test
    runner: go
    tests: [TestRunRefusesACommandWithoutATimeout, TestTimeoutStopsTheWholeTree]
    platforms: [linux, darwin]
    breaks:
      - {file: internal/proc/proc.go, find: "c.Timeout <= 0", replace: "false"}

  pure-parse:
    kind: forbid
    files: ["parse/**/*.go"]
    except: [parse/internal/train, "**/*_test.go"]
    imports: [os, io/ioutil, path/filepath, net$, net/http, syscall, golang.org/x/sys]

  leaves-stay-leaves:
    kind: forbid
    files: ["parse/**/*.go"]
    except: ["**/*_test.go"]
    imports: [adrcheck/internal, adrcheck/policies, adrcheck/checks$]
    allow: [internal/textfile]

  pure-languages:
    kind: forbid
    files: ["internal/lang/**/*.go"]
    except: ["**/*_test.go"]
    imports: [os, path/filepath, adrcheck/checks, adrcheck/policies, "adrcheck/internal/{engine,kind,link,repo}"]

  sandboxed-policies:
    kind: test
    runner: go
    tests: ["policies/policies_test.go::TestNoFunctionReachesTheNetwork"]
    breaks:
      - {file: policies/sandbox.go, find: "return function.Nondeterministic || ", replace: "return "}

  one-rego-compiler:
    kind: forbid
    files: ["**/*.go"]
    except: [policies]
    imports: [github.com/open-policy-agent/opa]

  one-network-client:
    kind: forbid
    files: ["**/*.go"]
    except: [internal/forge, "**/*_test.go"]
    imports: [net$, net/http, net/rpc, net/smtp, crypto/tls]
