docs: [.agents/notes]
exclude: ["**/*.zh.md"]
checks:
  spawn-timeouts:
    kind: call
    preset: node-spawn-timeout
    files: ["**/*.ts", "**/*.tsx"]
