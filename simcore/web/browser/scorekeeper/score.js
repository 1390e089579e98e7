// The scorekeeper's rules: what a score's text means, and what each tap makes of it.
// docs/links.md gives the format. This and simcore/lcr/score.py are held to tests/score_cases.json.

/**
 * @typedef {object} Rules
 * @property {string} text
 * @property {number} stakes The bills that the players brought, between them.
 * @property {number[]} faces How many are back, forward, center and keep.
 * @property {number} maxDice
 * @property {boolean} finalRoll
 */

/** @typedef {{hands: number[], pot: number, mover: number}} Position Between two throws. Seats count from 0. */

/**
 * The newest game of a score.
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {Position} position
 * @property {string} dice Those of an unfinished throw.
 * @property {{seat: number, dice: string} | null} lastThrow
 * @property {number[]} swept The hands, if the last throw was a lone holder's and kept all.
 * @property {number} carried What rolled over into this game's pot.
 * @property {number | null} nextPot What the next game starts with, if that is being set up.
 */

export const FIRST_SET_UP = "s0-"

const SET_UP = /s\d+-$/
const LAST_TAP = /([bfck]|s\d+|(g[^n]+)?n?[\d.]+p\d+m\d+)-*$/
const LAST_CORRECTION = /(?<=[-bfck])([\d.]+p\d+m\d+-+)+$/

/** @param {number[]} numbers */
const sum = numbers => numbers.reduce((total, number) => total + number, 0)

/** @param {string} text */
const numbersIn = text => text.match(/\d+/g)?.map(Number) ?? []

/** @param {Position} position */
const written = ({ hands, pot, mover }) => `${hands.join(".")}p${pot}m${mover + 1}`

/**
 * @param {string} text
 * @returns {Rules}
 */
export function readRules(text) {
  const [stakes, back, forward, center, keep, maxDice, finalRoll] = numbersIn(text)
  return { text, stakes, faces: [back, forward, center, keep], maxDice, finalRoll: finalRoll === 1 }
}

/** @param {string} text */
function readPosition(text) {
  const hands = numbersIn(text)
  const [pot, seat] = hands.splice(-2)
  return { hands, pot, mover: seat - 1 }
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @returns {Game}
 */
function begin(rules, position) {
  const surplus = sum(position.hands) + position.pot - rules.stakes
  const carried = Math.max(0, Math.min(surplus, position.pot))
  return { rules, position, dice: "", lastThrow: null, swept: [], carried, nextPot: null }
}

const NO_GAME = begin(readRules("g18d2.2.2.0t3r0"), { hands: [], pot: 0, mover: 0 })

/**
 * The seats that have bills, from the next to throw.
 * @param {Game} game
 */
export function holders({ position: { hands, mover } }) {
  return hands.map((_, step) => (mover + step) % hands.length).filter(seat => hands[seat] > 0)
}

/** @param {Game} game */
export function isOver(game) {
  const needsFinalRoll = game.rules.finalRoll && String(game.position.hands) !== String(game.swept)
  return holders(game).length <= (needsFinalRoll ? 0 : 1)
}

/** @param {Game} game */
export const diceToThrow = game => Math.min(game.position.hands[holders(game)[0]] ?? 0, game.rules.maxDice)

/**
 * The position once the dice so far have moved their bills.
 * @param {Game} game
 * @returns {Position}
 */
function afterDice(game) {
  const { position, dice } = game
  const hands = [...position.hands]
  const [seat] = holders(game)
  const next = (seat + 1) % hands.length
  const count = (/** @type {string} */ face) => [...dice].filter(die => die === face).length
  hands[seat] -= dice.length - count("k")
  hands[(seat || hands.length) - 1] += count("b")
  hands[next] += count("f")
  return { hands, pot: position.pot + count("c"), mover: next }
}

/**
 * The bills as they lie on the table.
 * @param {Game} game
 */
export const shown = game => (game.dice && !isOver(game) ? afterDice(game) : game.position)

/**
 * How many more bills lie on the table than were brought to it.
 * @param {Game} game
 */
export const surplus = ({ position, rules, carried }) => sum(position.hands) + position.pot - rules.stakes - carried

/**
 * Two games that have the same text here have the same odds.
 * @param {Game} game
 */
export const question = game => `${game.rules.text} ${written(game.position)} ${isOver(game)} ${game.nextPot}`

/**
 * @param {Game} game
 * @returns {Game}
 */
function afterThrow(game) {
  const [seat, ...others] = holders(game)
  const swept = others.length === 0 && /^k+$/.test(game.dice) ? game.position.hands : []
  return { ...game, position: afterDice(game), dice: "", lastThrow: { seat, dice: game.dice }, swept }
}

/**
 * @param {Game} before
 * @param {string} entry
 * @returns {Game}
 */
function afterEntry(before, entry) {
  const rest = entry.replace(/^[bfck]+/, "")
  const game = { ...before, dice: before.dice + entry.slice(0, entry.length - rest.length) }
  if (!rest) return afterThrow(game)
  if (rest.startsWith("s")) return { ...game, nextPot: Number(rest.slice(1)) }
  if (!rest.includes("n")) return { ...game, position: readPosition(rest) }
  const [rules, position] = rest.split("n")
  return begin(rules ? readRules(rules) : game.rules, readPosition(position))
}

/**
 * The server has checked the text, and has given it rules.
 * @param {string} score
 * @returns {Game}
 */
export function read(score) {
  const entries = score.split("-")
  const unfinished = entries.pop()
  const game = entries.reduce(afterEntry, NO_GAME)
  return { ...game, dice: game.dice + unfinished }
}

// Each tap adds to the end of the text, so that Undo need only take the end off again.
// A tap that cannot be made gives null.

/**
 * @param {Game} game
 * @param {string} score Its text.
 */
function endedIfThrown(game, score) {
  if (game.dice.length > (game.position.hands[holders(game)[0]] ?? 0)) return null
  return game.dice && !isOver(game) && game.dice.length >= diceToThrow(game) ? `${score}-` : score
}

/**
 * @param {string} score
 * @param {string} face
 */
export function withDie(score, face, game = read(score)) {
  return isOver(game) ? null : endedIfThrown({ ...game, dice: game.dice + face }, score + face)
}

/**
 * Dice that have been tapped in stay with their thrower, unless the correction names another.
 * @param {string} score
 * @param {Partial<Position>} change To the position before those dice.
 */
export function corrected(score, change, game = read(score)) {
  const mover = game.dice ? holders(game)[0] : game.position.mover
  const position = { ...game.position, mover, ...change }
  const losesThrower = (game.dice || "mover" in change) && !position.hands[position.mover]
  if (losesThrower || Math.min(position.pot, ...position.hands) < 0) return null
  return endedIfThrown({ ...game, position }, `${score}${written(position)}-`)
}

/**
 * A pot that nobody won rolls over, and so does one that has yet to be played for.
 * @param {string} score
 */
export function withSetUp(score) {
  const game = read(score)
  const unplayed = game.lastThrow ? 0 : game.carried
  return `${score}s${holders(game).length === 0 ? game.position.pot : unplayed}-`
}

/**
 * The new game takes its set-up's place, so that one Undo brings back the game before.
 * @param {string} score
 * @param {{rules: string, hands: number[]}} next
 */
export function started(score, { rules, hands }) {
  const earlier = score.replace(SET_UP, "") || score
  return `${earlier}${rules}n${written({ hands, pot: read(score).nextPot ?? 0, mover: 0 })}-`
}

/** @param {string} score */
export const undone = score => score.replace(LAST_TAP, "") || null

/**
 * The same, but all the taps of a correction go together.
 * @param {string} score
 */
export const undoneWhole = score => (LAST_CORRECTION.test(score) ? score.replace(LAST_CORRECTION, "") : undone(score))

/**
 * Less its oldest games, or else the older half of its throws, if a link has no room for them.
 * @param {string} score
 * @param {number} longest
 * @returns {string}
 */
export function shortened(score, longest) {
  if (score.length <= longest) return score
  const half = score.indexOf("-", score.length / 2) + 1
  const secondGame = score.indexOf("g", 1)
  if (secondGame > 0 && secondGame < half) return shortened(score.slice(secondGame), longest)
  const { rules, position, dice } = read(score.slice(0, half))
  return `${rules.text}n${written(position)}-${dice}${score.slice(half)}`
}
