project:
  roots: [policies/rego]
rules:
  performance:
    with-outside-test-context:
      ignore:
        # Test files build their input in a helper function.
        files: ["*_test.rego"]
  style:
    external-reference:
      ignore:
        files: ["*_test.rego"]
  idiomatic:
    # An object rule is evaluated again for each key that is looked up; an index must not be.
    prefer-set-or-object-rule:
      ignore:
        files: ["index.rego"]
