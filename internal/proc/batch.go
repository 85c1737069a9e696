package proc

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf16"
)

// maxBatchLine is the most characters that cmd.exe takes.
const maxBatchLine = 8191

// isBatchFile reports whether Windows runs the program through cmd.exe, as it does npx, pnpm and yarn.
func isBatchFile(program string) bool {
	ending := strings.ToLower(path.Ext(program))
	return ending == ".bat" || ending == ".cmd"
}

// batchCommandLine returns the line with which cmd.exe hands a batch file its arguments unchanged.
// program is absolute, since cmd.exe takes the slash of a relative path for a switch.
func batchCommandLine(program string, arguments []string) (string, error) {
	words := []string{quoteForCmd(program)}
	for _, argument := range arguments {
		if strings.ContainsAny(argument, "\r\n") {
			return "", fmt.Errorf("a batch file cannot be given the line break in %q; name the program that it starts", argument)
		}
		if argument == "" || strings.ContainsFunc(argument, isSpecialToCmd) {
			argument = quoteForCmd(argument)
		}
		words = append(words, argument)
	}
	// No AutoRun, the extensions that the escape of % needs, and no expansion of !NAME!.
	line := `cmd.exe /d /e:on /v:off /s /c "` + strings.Join(words, " ") + `"`
	if length := len(utf16.Encode([]rune(line))); length > maxBatchLine {
		return "", fmt.Errorf("its command line has %d characters, and a batch file takes %d", length, maxBatchLine)
	}
	return line, nil
}

func isSpecialToCmd(r rune) bool {
	alphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	return !alphanumeric && !strings.ContainsRune(`-_./:@+`, r)
}

// quoteForCmd keeps all of a word inside quotes, where cmd.exe acts on % alone. It is written for
// two readers: cmd.exe, and then the C runtime of the program that the batch file passes %* to.
func quoteForCmd(word string) string {
	var quoted strings.Builder
	backslashes := 0
	for _, r := range word + `"` {
		switch r {
		case '"':
			// Backslashes count double before a quote, and a doubled quote stays inside the quotes.
			quoted.WriteString(strings.Repeat(`\`, backslashes) + `""`)
		case '%':
			// %cd:~,% is an empty part of a variable that is always set, which keeps %NAME% apart.
			quoted.WriteString("%%cd:~,%")
		default:
			quoted.WriteRune(r)
		}
		if backslashes++; r != '\\' {
			backslashes = 0
		}
	}
	return `"` + strings.TrimSuffix(quoted.String(), `"`)
}
