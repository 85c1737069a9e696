extends: existence
message: "%s"
level: warning
ignorecase: true
tokens: [every, always, never]
