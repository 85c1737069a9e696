package languages_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/lang/languages"
)

// In each source, «kind Owner.name|text» marks a declaration, and ‹text› a string.
var outlines = map[string]string{
	"a.tsx": `
«function .load|export default async function load<T>(a: T): Promise<{ a: T }> { if (a) { for (;;) {} } }»
«function .twice|export const twice: Fn<number> = async (n): Promise<number> => n * 2»;
const all = [] as const
«function .one|let one = x => x»;
«function .run|exports.run = function* () { a(); return (b): T => b }»
«function .isA|function isA(a): a is { b: 1 } { throw { «function .c|c: () => 1» } }»
type F = (a: string) => void; interface I { m(): void }
function overloaded(a: string): void
«class .Panel|@Component({ a: 1 }) export class Panel extends Base<T> {
  «function Panel.show|@Get(‹'/'›) @auth.Admin public static async show(cb = () => 1) { try {} catch (e) {} }»
  «function Panel.size|get size() { return <p title=‹"t"›>‹some text›{items.map(i => i)}</p> }»
  «function Panel.click|private click = (e: Event) => { «function .inner|function inner() {}» }»
  abstract later(): void
}»
const table = { «function .a|a() {}», «function .b|b: () => 1», c: x ? y : () => 2 }
`,
	"a.py": `
«function .route|@app.get(‹"/"›)
@login_required
async def route(a):
    «function .inner|def inner(): pass»
    return ‹f"a ›{b}‹"›»

«class .A|class A(B):
    «function A.m|def m(self): return 1»
    x = 1»
`,
	"a.go": `package a
import ‹"os"›
type «class .T|T[K any] struct{}»
type N int
// Run runs.
«function T.Run|func (t *T[K]) Run() { f := func() {} }»
«function .free|func free() {}»
`,
	"a.rs": `
«class .S|#[derive(Debug)] pub(crate) struct S<T>(T);»
impl<T: Into<u8>> fmt::Display for S<T> where T: Copy {
    «function S.fmt|#[inline] #[must_use] pub const unsafe extern ‹"C"› fn fmt(a: impl Fn()) -> [u8; 2] { g(‹r#"x"#›) }»
}
«class .Tr|trait Tr { fn bare(); «function Tr.given|fn given() {}» }»
`,
}

// readMarks returns a source without its marks, and what they mark.
func readMarks(marked string) (source string, declarations, literals []string) {
	var starts, indexes []int
	for rest := marked; rest != ""; {
		r := []rune(rest[:min(len(rest), 4)])[0]
		switch rest = rest[len(string(r)):]; r {
		case '«':
			var label string
			label, rest, _ = strings.Cut(rest, "|")
			starts, indexes = append(starts, len(source)), append(indexes, len(declarations))
			declarations = append(declarations, label+"|")
		case '‹':
			starts = append(starts, len(source))
		case '»':
			declarations[indexes[len(indexes)-1]] += source[starts[len(starts)-1]:]
			starts, indexes = starts[:len(starts)-1], indexes[:len(indexes)-1]
		case '›':
			literals, starts = append(literals, source[starts[len(starts)-1]:]), starts[:len(starts)-1]
		default:
			source += string(r)
		}
	}
	return source, declarations, literals
}

func TestOutline(t *testing.T) {
	for file, marked := range outlines {
		source, wantDeclarations, wantStrings := readMarks(marked)
		outline, err := languages.Of(file).Outline(file, source)
		var declarations, literals []string
		for _, d := range outline.Declarations {
			declarations = append(declarations, fmt.Sprintf("%s %s.%s|%s", d.Kind, d.Owner, d.Name, source[d.Start:d.End]))
		}
		for _, span := range outline.Strings {
			literals = append(literals, source[span.Start:span.End])
		}
		if err != nil || !slices.Equal(declarations, wantDeclarations) || !slices.Equal(literals, wantStrings) {
			t.Errorf("%s: %v\n got %q %q\nwant %q %q", file, err, declarations, literals, wantDeclarations, wantStrings)
		}
	}
}
