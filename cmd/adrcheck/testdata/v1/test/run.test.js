require('node:test').test('runs', () => {})
