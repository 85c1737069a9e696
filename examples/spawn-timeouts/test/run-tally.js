const { spawnSync } = require('node:child_process')
const path = require('node:path')

const TALLY = path.join(__dirname, '..', 'bin', 'tally.js')

function runTally(...words) {
  const result = spawnSync(process.execPath, [TALLY, ...words], { encoding: 'utf8', timeout: 10_000 })
  if (result.error) throw new Error(`tally ${words.join(' ')}: ${result.error.message}`)
  return result
}

module.exports = { TALLY, runTally }
