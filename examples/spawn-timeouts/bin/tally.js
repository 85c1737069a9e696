// Prints the sum of its arguments.
const words = process.argv.slice(2)
if (words[0] === '--version') {
  console.log('tally 1.0')
} else if (words.some((word) => Number.isNaN(Number(word)))) {
  console.error('tally: not a number')
  process.exitCode = 1
} else {
  console.log(words.reduce((sum, word) => sum + Number(word), 0))
}
