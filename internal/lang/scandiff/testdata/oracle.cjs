// Reads paths from standard input, and prints for each what the TypeScript compiler sees in it.
// Arguments: the folder of the typescript package, and an option to look for. No file is run.
const fs = require('node:fs')
const ts = require(process.argv[2])
const option = process.argv[3] ?? ''

const isWrapper = (n) =>
  ts.isParenthesizedExpression(n) || ts.isNonNullExpression(n) || ts.isAsExpression(n) ||
  ts.isSatisfiesExpression(n) || ts.isTypeAssertionExpression(n)
const isCall = (n) => ts.isCallExpression(n) || (ts.isNewExpression(n) && n.arguments !== undefined)
const isZeroComma = (n) => ts.isBinaryExpression(n) && n.operatorToken.kind === ts.SyntaxKind.CommaToken && n.left.getText() === '0'

function inner(n) {
  while (isWrapper(n) || isZeroComma(n)) n = n.expression ?? n.right
  return n
}

function outer(n) {
  while (isWrapper(n.parent) || (isZeroComma(n.parent) && n.parent.right === n)) n = n.parent
  return n
}

// meaning returns [module, ...members] for an expression that comes from an import.
function meaning(checker, n, depth = 0) {
  n = inner(n)
  if (depth > 40) return undefined
  if (ts.isAwaitExpression(n)) return ts.isCallExpression(n.expression) ? meaning(checker, n.expression, depth + 1) : undefined
  if (ts.isCallExpression(n)) {
    const loads = ['require', 'import'].includes(n.expression.getText()) && n.arguments[0] && ts.isStringLiteralLike(n.arguments[0])
    return loads ? [n.arguments[0].text] : undefined
  }
  if (ts.isPropertyAccessExpression(n)) return member(meaning(checker, n.expression, depth + 1), n.name.text)
  if (ts.isElementAccessExpression(n) && ts.isStringLiteralLike(n.argumentExpression)) {
    return member(meaning(checker, n.expression, depth + 1), n.argumentExpression.text)
  }
  if (!ts.isIdentifier(n)) return undefined
  const symbol = checker.resolveName(n.text, n, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, false)
  return declared(checker, symbol?.declarations?.[0], depth + 1)
}

const member = (path, key) => (path && key !== 'default' ? [...path, key] : path)

function declared(checker, d, depth) {
  if (!d || ts.isTypeOnlyImportDeclaration(d)) return undefined
  const specifier = () => [ts.findAncestor(d, ts.isImportDeclaration)?.moduleSpecifier.text ?? '']
  if (ts.isImportSpecifier(d)) return member(specifier(), (d.propertyName ?? d.name).text)
  if (ts.isNamespaceImport(d) || ts.isImportClause(d)) return specifier()
  if (ts.isImportEqualsDeclaration(d) && d.moduleReference.expression) return [d.moduleReference.expression.text]
  if (ts.isVariableDeclaration(d) && d.initializer) {
    const path = meaning(checker, d.initializer, depth)
    const stored = ts.isIdentifier(d.name) && path?.length > 1 && !d.initializer.getText().includes('require(')
    return stored ? undefined : path
  }
  if (ts.isBindingElement(d) && ts.isObjectBindingPattern(d.parent) && !d.dotDotDotToken) {
    return member(declared(checker, d.parent.parent, depth), (d.propertyName ?? d.name).text)
  }
}

function isReference(n) {
  if (ts.isPropertyAccessExpression(n) || ts.isElementAccessExpression(n)) return true
  const p = n.parent
  if (!ts.isIdentifier(n)) return false
  if (ts.isExportSpecifier(p)) return !p.parent.parent.moduleSpecifier && (p.propertyName ?? p.name) === n
  return ts.isShorthandPropertyAssignment(p) || (p.name !== n && p.propertyName !== n && p.label !== n && p.right !== n) || ts.isBinaryExpression(p)
}

function isHandedOn(n) {
  const p = n.parent
  return (isCall(p) && p.arguments.includes(n)) || ts.isArrayLiteralExpression(p) || ts.isReturnStatement(p) ||
    ts.isShorthandPropertyAssignment(p) || (ts.isArrowFunction(p) && p.body === n) ||
    (p.initializer === n && !(ts.isVariableDeclaration(p) && !ts.isIdentifier(p.name)))
}

const hasOption = (call) => call.arguments.map(inner).some(
  (a) => ts.isObjectLiteralExpression(a) && a.properties.some((p) => p.name?.text === option))

function answer(path) {
  const text = fs.readFileSync(path, 'utf8')
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)
  if (file.parseDiagnostics.length > 0) {
    const { messageText, start } = file.parseDiagnostics[0]
    return { Path: path, Error: `${ts.flattenDiagnosticMessageText(messageText, ' ')} at ${text.slice(start, start + 60)}` }
  }
  const options = { noResolve: true, noLib: true, allowJs: true, types: [], target: ts.ScriptTarget.Latest }
  const checker = ts.createProgram([path], options, { ...ts.createCompilerHost(options), getSourceFile: () => file }).getTypeChecker()
  const ascii = Buffer.byteLength(text) === text.length
  const fact = (n, Use) => ({ End: ascii ? n.end : Buffer.byteLength(text.slice(0, n.end)), Use })
  const trial = (Label, Module) => ({ Label, Query: { Module, Calls: new Set() }, Want: [], May: [], CallsOnly: !Module })
  const bare = trial('bare', ''), methods = trial('method', ''), modules = new Map()

  function noteImported(n) {
    const path = meaning(checker, n)
    // Relative specifiers have several spellings, so only packages are compared; `then` belongs to a promise.
    if (path?.length !== 2 || path[0].startsWith('.') || path[1] === 'then') return
    const name = path[0].replace(/^node:/, '')
    if (!modules.has(name)) modules.set(name, trial('imported', name))
    const t = modules.get(name), whole = outer(n)
    t.Query.Calls.add(path[1])
    t.Query.Option = option
    if (isCall(whole.parent) && whole.parent.expression === whole) {
      t.Want.push(fact(whole.parent, hasOption(whole.parent) ? 'call with the option' : 'call'))
    } else if (!ts.isPartOfTypeNode(n) && !ts.findAncestor(n, ts.isTypeQueryNode)) {
      const sure = whole === n && isHandedOn(n) && !n.getText().includes('require(')
      t[sure ? 'Want' : 'May'].push(fact(n, 'escape'))
      for (let w = n; w !== whole; w = w.parent) t.May.push(fact(w.parent, 'escape'))
    }
  }

  const loose = []
  function visit(n) {
    if (ts.isIdentifier(n) && n.text !== 'require' && n.text !== 'async') {
      bare.Query.Calls.add(n.text)
      methods.Query.Calls.add('.' + n.text)
    }
    if (isCall(n)) {
      const callee = inner(n.expression)
      bare[ts.isIdentifier(callee) && !['require', 'async'].includes(callee.text) ? 'Want' : 'May'].push(fact(n, 'call'))
      const direct = ts.isPropertyAccessExpression(n.expression) && ts.isIdentifier(n.expression.name)
      if (direct && !['require', 'async'].includes(n.expression.name.text)) methods.Want.push(fact(n, 'call'))
    }
    // A whole module may escape wherever it is a value, and so may whatever is exported again.
    if ((ts.isExpression(n) && meaning(checker, n)?.length === 1) || ts.isExportSpecifier(n) || ts.isNamespaceExport(n)) loose.push(fact(n, 'escape'))
    if (ts.isExportDeclaration(n) && !n.exportClause) loose.push(fact(n.getChildAt(1), 'escape'))
    if (isReference(n)) noteImported(n)
    ts.forEachChild(n, visit)
  }
  ts.forEachChild(file, visit)
  for (const t of modules.values()) t.May.push(...loose)
  return { Path: path, Trials: [bare, methods, ...modules.values()] }
}

for (const path of fs.readFileSync(0, 'utf8').split('\n')) {
  console.log(JSON.stringify(answer(path), (_, value) => (value instanceof Set ? [...value] : value)))
}
