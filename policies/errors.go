package policies

import (
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
)

func errorAt(at *ast.Location, format string, args ...any) error {
	return fmt.Errorf("%s:%d:%d: %s", at.File, max(at.Row, 1), max(at.Col, 1), fmt.Sprintf(format, args...))
}

// placed rewrites OPA's errors as "file:line:column: cause".
func placed(err error) error {
	var list ast.Errors
	if one, ok := errors.AsType[*ast.Error](err); ok {
		list = ast.Errors{one}
	} else if !errors.As(err, &list) {
		return err
	}
	errs := make([]error, len(list))
	for i, e := range list {
		errs[i] = e
		if e.Location != nil {
			errs[i] = errorAt(e.Location, "%s: %s%s", e.Code, e.Message, sandboxNote(e.Message))
		}
	}
	return errors.Join(errs...)
}
