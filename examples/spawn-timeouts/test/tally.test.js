const assert = require('node:assert')
const { execFileSync, spawnSync } = require('node:child_process')
const { test } = require('node:test')
const { TALLY, runTally } = require('./run-tally')

test('adds its arguments', () => {
  assert.equal(runTally('2', '3').stdout, '5\n')
})

test('refuses a word', () => {
  const result = spawnSync(process.execPath, [TALLY, 'two'])
  assert.equal(result.status, 1)
})

test('knows its version', () => {
  const printed = execFileSync(process.execPath, [TALLY, '--version'], { encoding: 'utf8' })
  assert.equal(printed, 'tally 1.0\n')
})
