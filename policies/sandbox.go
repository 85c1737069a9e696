package policies

import (
	"context"
	"fmt"
	"math"
	"runtime/metrics"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
)

// budget is what one of a user's rules, or one test, may take.
type budget struct {
	time      time.Duration
	heapBytes uint64
}

func defaultBudget() budget { return budget{time: 8 * time.Second, heapBytes: 256 << 20} }

// unlimited is for the built-in rules. They take time in step with the input, which has limits of its own.
func unlimited() budget { return budget{time: math.MaxInt64, heapBytes: math.MaxInt64} }

// forbidden is true for a function that reaches outside or answers differently each time.
func forbidden(function *ast.Builtin) bool {
	// A schema can refer to another by its URL, and a certificate's validity depends on the clock.
	return function.Nondeterministic || strings.HasPrefix(function.Name, "net.") ||
		strings.HasSuffix(function.Name, "_schema") || strings.HasPrefix(function.Name, "crypto.x509.parse_and_verify")
}

func sandbox() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.Builtins = slices.DeleteFunc(capabilities.Builtins, forbidden)
	capabilities.AllowNet = []string{}
	return capabilities
}

// sandboxedCompiler is the only compiler that this package uses: the compiler, not the
// evaluator, is what refuses a forbidden function.
func sandboxedCompiler(capabilities *ast.Capabilities) *ast.Compiler {
	return ast.NewCompiler().WithCapabilities(capabilities)
}

// builtInCompiler skips the stages that only look for mistakes. The built-in rules go through
// them when they are tested.
func builtInCompiler(capabilities *ast.Capabilities) *ast.Compiler {
	return sandboxedCompiler(capabilities).WithSkipStages(ast.StageCheckTypes, ast.StageCheckRecursion,
		ast.StageCheckRuleConflicts, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities)
}

// sandboxNote explains an "undefined function" that OPA does define.
func sandboxNote(message string) string {
	if function, ok := ast.BuiltinMap[strings.TrimPrefix(message, "undefined function ")]; ok && forbidden(function) {
		return " (policies have no network, clock or randomness)"
	}
	return ""
}

// bounded runs work and gives it up when it passes its budget. OPA does not
// interrupt one long built-in function, so work may outlive the call; stop asks it to end.
func bounded[T any](ctx context.Context, limit budget, stop func(), work func() (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	done := make(chan answer, 1)
	go func() {
		value, err := work()
		done <- answer{value, err}
	}()
	ctx, cancel := context.WithTimeoutCause(ctx, limit.time, fmt.Errorf("it ran past the deadline of %s", limit.time))
	defer cancel()
	defer stop()
	watch := time.NewTicker(20 * time.Millisecond)
	defer watch.Stop()

	var none T
	var ceiling uint64
	for {
		select {
		case a := <-done:
			return a.value, a.err
		case <-ctx.Done():
			return none, context.Cause(ctx)
		case <-watch.C:
			if heap := heapBytes(); ceiling == 0 {
				// The collector lets the heap double before it runs.
				ceiling = 2*heap + limit.heapBytes
			} else if heap > ceiling {
				return none, fmt.Errorf("it took more memory than the limit of %d MB", limit.heapBytes>>20)
			}
		}
	}
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
