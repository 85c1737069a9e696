<?php
// Reads paths from standard input, and prints for each what PHP's tokenizer sees in it: its calls or,
// with the argument "outline", its comments, imports and declarations. No file is run.

declare(strict_types=1);

const NAMES = [T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED, T_NAME_RELATIVE];
const MEMBER_MARKS = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON];

final class Trial implements JsonSerializable
{
    /** @var array<string, true> */
    public array $calls = [];
    /** @var list<int> */
    public array $want = [];
    /** @var list<int> */
    public array $may = [];

    public function __construct(private string $label, private string $module = '')
    {
    }

    public function jsonSerialize(): mixed
    {
        $fact = fn (int $end): array => ['End' => $end, 'Use' => 'call'];

        return [
            'Label' => $this->label, 'CallsOnly' => true,
            'Query' => ['Module' => $this->module, 'Calls' => array_keys($this->calls)],
            'Want' => array_map($fact, $this->want), 'May' => array_map($fact, $this->may),
        ];
    }
}

final class Source
{
    /** @var list<PhpToken> */
    private array $tokens = [];
    /** @var array<int, int> the closing bracket of each opening one */
    private array $pairs = [];
    /** @var array<int, int> */
    private array $parents = [];
    /** @var array<string, string> the imported classes, by the names that the file gives them */
    private array $classes = [];
    /** @var list<string> */
    public array $outline = [];

    public function __construct(string $text)
    {
        $open = [];
        foreach (PhpToken::tokenize($text, TOKEN_PARSE) as $token) {
            if ($token->is([T_COMMENT, T_DOC_COMMENT])) {
                $this->outline[] = sprintf('comment %d %d', $token->pos, $token->pos + strlen($token->text));
            }
            if ($token->isIgnorable()) {
                continue;
            }
            $i = count($this->tokens);
            $this->tokens[] = $token;
            $this->parents[$i] = $open === [] ? -1 : end($open);
            if ($token->is([ord('('), ord('['), ord('{'), T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES, T_ATTRIBUTE])) {
                $open[] = $i;
            } elseif ($token->is([ord(')'), ord(']'), ord('}')])) {
                $this->pairs[array_pop($open)] = $i;
            }
        }
        foreach (array_keys($this->tokens) as $i) {
            $this->readImports($i);
            $this->readDeclaration($i);
        }
    }

    private function is(int $i, int|string ...$kinds): bool
    {
        $ids = array_map(fn (int|string $kind): int => is_string($kind) ? ord($kind) : $kind, $kinds);

        return isset($this->tokens[$i]) && $this->tokens[$i]->is($ids);
    }

    private function end(int $i): int
    {
        return $this->tokens[$i]->pos + strlen($this->tokens[$i]->text);
    }

    private function readImports(int $use): void
    {
        $parent = $this->parents[$use];
        $inNamespace = $parent < 0 || $this->is($parent - 1, T_NAMESPACE) || $this->is($parent - 2, T_NAMESPACE);
        if (!$this->is($use, T_USE) || !$inNamespace || $this->is($use + 1, '(')) {
            return;
        }
        for ($i = $use + 1, $prefix = ''; !$this->is($i, ';', T_CLOSE_TAG); $i++) {
            if (!$this->is($i, ...NAMES) || $this->is($i - 1, T_AS)) {
                continue;
            }
            $name = $prefix . ltrim($this->tokens[$i]->text, '\\');
            if ($this->is($i + 1, T_NS_SEPARATOR)) {
                $prefix = $name . '\\';
                continue;
            }
            $this->outline[] = "import $name";
            if (!$this->is($use + 1, T_FUNCTION, T_CONST) && !$this->is($i - 1, T_FUNCTION, T_CONST)) {
                $alias = $this->is($i + 1, T_AS) ? $this->tokens[$i + 2]->text : basename(strtr($name, '\\', '/'));
                $this->classes[$alias] = $name;
            }
        }
    }

    private function readDeclaration(int $keyword): void
    {
        $name = $keyword + ($this->is($keyword + 1, T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG) ? 2 : 1);
        $isFunction = $this->is($keyword, T_FUNCTION) && $this->is($name + 1, '(');
        if (!$this->is($name, T_STRING) || !$isFunction && !$this->is($keyword, T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM)) {
            return;
        }
        for ($body = $name; !$this->is($body, '{', ';'); $body = ($this->pairs[$body] ?? $body) + 1);
        if ($this->is($body, '{')) {
            $kind = $isFunction ? 'function' : 'class';
            $this->outline[] = "$kind {$this->tokens[$name]->text} {$this->end($this->pairs[$body])}";
        }
    }

    /** @return list<Trial> */
    public function trials(): array
    {
        [$bare, $methods, $imported, $unknown] = [new Trial('bare'), new Trial('method'), [], []];
        foreach ($this->tokens as $i => $token) {
            // The scanner knows "new self" by the class's own name.
            $isOwn = in_array($token->text, ['self', 'static'], true);
            if ($this->is($i - 1, T_NEW) && ($isOwn || !$this->is($i + 1, '('))) {
                $bare->may[] = $unknown[] = $this->end($this->is($i + 1, '(') ? $this->pairs[$i + 1] : $i);
            }
            if (!$this->is($i, ...NAMES) || in_array($token->text, ['self', 'parent'], true)) {
                continue;
            }
            $isMember = $this->is($i - 1, ...MEMBER_MARKS);
            if ($isMember) {
                $methods->calls[".$token->text"] = true;
            } elseif ($this->is($i, T_STRING)) {
                $bare->calls[$token->text] = true;
            }
            if (!$this->isCall($i)) {
                continue;
            }
            $end = $this->end($this->pairs[$i + 1]);
            $class = $this->is($i - 1, T_DOUBLE_COLON) && !$this->is($i - 3, ...MEMBER_MARKS)
                ? $this->classes[$this->tokens[$i - 2]->text] ?? '' : '';
            if ($class !== '') {
                $imported[$class] ??= new Trial('imported', $class);
                $imported[$class]->calls[$token->text] = true;
                $imported[$class]->want[] = $end;
            } else {
                $unknown[] = $end;
            }
            if ($isMember) {
                $methods->want[] = $end;
            } elseif ($this->is($i, T_STRING)) {
                $bare->want[] = $end;
            } else {
                $bare->may[] = $end;
            }
        }
        foreach ($imported as $trial) {
            $trial->may = $unknown;
        }

        return [$bare, $methods, ...array_values($imported)];
    }

    private function isCall(int $i): bool
    {
        $isDeclared = $this->is($i - 1, T_FUNCTION)
            || $this->is($i - 2, T_FUNCTION) && $this->is($i - 1, T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG);
        $isPassedOn = $this->is($i + 2, T_ELLIPSIS) && $this->is($i + 3, ')');
        for ($parent = $this->parents[$i]; $parent >= 0 && !$this->is($parent, T_ATTRIBUTE); $parent = $this->parents[$parent]);

        return $this->is($i + 1, '(') && !$isDeclared && !$isPassedOn && $parent < 0;
    }
}

foreach (explode("\n", stream_get_contents(STDIN)) as $path) {
    try {
        $text = file_get_contents($path);
        if (str_contains($text, "\r") || preg_match('//u', $text) !== 1) {
            throw new ParseError('it is not UTF-8 with LF');
        }
        $source = new Source($text);
        $answer = in_array('outline', $argv, true) ? ['Outline' => $source->outline] : ['Trials' => $source->trials()];
    } catch (CompileError $error) {
        $answer = ['Error' => $error->getMessage()];
    }
    echo json_encode(['Path' => $path] + $answer, JSON_THROW_ON_ERROR), "\n";
}
