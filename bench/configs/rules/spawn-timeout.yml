# A rule has one language, so the same one stands twice. Warnings leave the exit code at 0, which
# every xargs passes on alike.
id: spawn-timeout-ts
language: TypeScript
severity: warning
rule:
  kind: call_expression
  has: {field: function, regex: '(^|\.)(spawnSync|execSync|execFileSync)$'}
  not:
    has:
      field: arguments
      has:
        kind: object
        has:
          any:
            - {kind: pair, has: {field: key, regex: '^timeout$'}}
            - {kind: shorthand_property_identifier, regex: '^timeout$'}
---
id: spawn-timeout-tsx
language: Tsx
severity: warning
rule:
  kind: call_expression
  has: {field: function, regex: '(^|\.)(spawnSync|execSync|execFileSync)$'}
  not:
    has:
      field: arguments
      has:
        kind: object
        has:
          any:
            - {kind: pair, has: {field: key, regex: '^timeout$'}}
            - {kind: shorthand_property_identifier, regex: '^timeout$'}
