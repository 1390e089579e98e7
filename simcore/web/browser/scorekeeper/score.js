// Reads and extends a game's score, so that a tap need not wait for the server.
// simcore/lcr/score.py describes the text, and is the judge of it.

const POSITION = /^n?([\d.]+)p(\d+)m(\d+)$/

const isPosition = entry => POSITION.test(entry)
const isCorrection = entry => isPosition(entry) && !entry.startsWith("n")
export const written = ({ hands, pot, mover }) => `${hands.join(".")}p${pot}m${mover + 1}`
const joined = (entries, dice = "") => entries.map(entry => `${entry}-`).join("") + dice

function holdersOf({ hands, mover }) {
  return hands.map((_, step) => (mover + step) % hands.length).filter(seat => hands[seat] > 0)
}

function afterThrow(position, dice) {
  const holders = holdersOf(position)
  const hands = [...position.hands]
  const seat = holders[0]
  const next = (seat + 1) % hands.length
  const count = face => [...dice].filter(die => die === face).length
  hands[seat] -= dice.length - count("k")
  hands[(seat || hands.length) - 1] += count("b")
  hands[next] += count("f")
  const wasSwept = holders.length === 1 && count("k") === dice.length
  return { hands, pot: position.pot + count("c"), mover: next, wasSwept }
}

function afterEntry(position, entry) {
  const [, hands, pot, mover] = entry.match(POSITION) ?? []
  if (!hands) return afterThrow(position, entry)
  return { hands: hands.split(".").map(Number), pot: Number(pot), mover: mover - 1 }
}

// Each method that changes the score returns the new text.
export class Score {
  constructor(text, rules) {
    this.rules = rules
    this.entries = (text || `n${written(rules.opening)}-`).split("-")
    this.dice = this.entries.pop()
    this.position = this.entries.reduce(afterEntry, null)
    this.holders = holdersOf(this.position)
    this.thrower = this.holders[0]
    this.isOver = this.position.wasSwept || this.holders.length <= rules.holdersAtEnd
    this.diceToThrow = Math.min(this.position.hands[this.thrower] ?? 0, rules.maxDice)
    this.shown = this.dice ? afterThrow(this.position, this.dice) : this.position
    this.canUndo = this.entries.length > 1 || this.dice !== ""
  }

  withDie(face) {
    const dice = this.dice + face
    const entries = this.#worthKeeping()
    return dice.length < this.diceToThrow ? joined(entries, dice) : joined([...entries, dice])
  }

  corrected(change) {
    const entries = this.#worthKeeping()
    if (isCorrection(entries.at(-1))) entries.pop()
    return joined([...entries, written({ ...this.position, ...change })])
  }

  undone() {
    if (this.dice) return joined(this.entries, this.dice.slice(0, -1))
    const last = this.entries.at(-1)
    return joined(this.entries.slice(0, -1), isPosition(last) ? "" : last.slice(0, -1))
  }

  // The old game stays until the new one is under way, so that this can be undone.
  withNewGame() {
    const pot = this.holders.length === 0 ? this.position.pot : 0
    const opening = `n${written({ hands: this.rules.stakes, pot, mover: 0 })}`
    return joined([...this.#worthKeeping(), opening])
  }

  // The newest game, less its oldest throws if a link has no room for them.
  #worthKeeping() {
    const game = this.entries.slice(Math.max(0, this.entries.findLastIndex(entry => entry.startsWith("n"))))
    if (joined(game).length < this.rules.longest) return game
    const older = game.splice(0, Math.ceil(game.length / 2))
    return [`n${written(older.reduce(afterEntry, null))}`, ...game]
  }
}

