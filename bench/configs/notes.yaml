docs: [.agents/notes]
exclude: ["**/*.zh.md"]
