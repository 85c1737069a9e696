checks:
  no-lodash: {kind: forbid, imports: [lodash, lodash-es, underscore], files: &source ["**/*.ts", "**/*.tsx"]}
  no-react: {kind: forbid, imports: [react, react-dom], files: *source}
  no-raw-fs: {kind: forbid, imports: ["node:fs"], files: *source}
  no-raw-http: {kind: forbid, imports: ["node:http", "node:https", axios], files: *source}
  no-loop: {kind: forbid, imports: ["@deepseek-ai/dsh-agent-loop"], files: *source}
  no-scripts: {kind: forbid, imports: [scripts], files: *source}
  no-way-to-spawn: {kind: forbid, imports: ["node:child_process"], transitive: true, files: *source}
  no-eval: {kind: forbid, calls: [eval], files: *source}
  no-exit: {kind: forbid, calls: [process.exit], files: *source}
  no-console: {kind: forbid, calls: [console.log, console.error], files: *source}
  no-random: {kind: forbid, calls: [Math.random], files: *source}
  no-clock: {kind: forbid, calls: [Date.now], files: *source}
  no-steering: {kind: forbid, calls: [.steer], files: *source}
  spawn-timeouts: {kind: call, preset: node-spawn-timeout, files: *source}
  hidden-windows: {kind: call, preset: node-windows-hide, files: *source}
  fetch-signals: {kind: call, calls: [fetch], option: signal, files: *source}
  no-focus: {kind: forbid, pattern: '\b(it|describe)\.only\(', files: *source}
  no-env: {kind: forbid, pattern: '\bprocess\.env\b', in: code, files: *source}
  no-any: {kind: forbid, pattern: '\bas any\b', in: code, files: *source}
  no-ignores: {kind: forbid, pattern: '@ts-(ignore|nocheck)', in: comments, files: *source}
  no-localhost: {kind: forbid, pattern: 'https?://localhost', in: strings, files: *source}
  no-default-export: {kind: forbid, pattern: '^export default', files: *source}
  headers: {kind: each, contains: '\A/\*\*', files: *source}
  short-files: {kind: each, max_lines: 2000, files: *source}
  short-functions: {kind: each, unit: function, max_lines: 400, files: *source}
  class-names: {kind: each, unit: class, named: '^[A-Z]', files: *source}
  error-names: {kind: each, unit: class, where: 'extends Error\b', contains: 'name = ', files: *source}
  timers-cleared: {kind: each, unit: function, where: 'setInterval\(', contains: 'clearInterval\(', in: code, files: *source}
  reasons: {kind: each, unit: line, where: 'oxlint-disable', contains: ' -- ', files: *source}
  temporary-folders: {kind: each, unit: call, where: 'mkdtemp\(', contains: 'tmpdir', files: *source}
