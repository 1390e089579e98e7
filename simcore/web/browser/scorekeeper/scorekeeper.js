// The scorekeeper: a set-up, and then a table. No tap waits for the server, which sends the odds later.

import { part } from "../dom.js"
import { outbox } from "../outbox.js"
import { replaceHistoryWhen } from "../streamlit.js"
import { namesIn, seated, tidied } from "./names.js"
import { FIRST_SET_UP, question, read, shortened, started, undone, undoneWhole, withSetUp } from "./score.js"
import { drawLeftGame, drawPeople, drawSetUp } from "./setup.js"
import { continues, isSame, Sheets } from "./sheets.js"
import { clearTable, drawTable } from "./table.js"
import { rulesInWords } from "./wording.js"

/** @typedef {import("./sheets.js").Sheet} Sheet */

/**
 * @typedef {object} Data
 * @property {import("../outbox.js").Linked<Sheet>} linked
 * @property {string[]} odds For the linked score.
 * @property {string[]} colours
 * @property {import("./setup.js").NextGame | null} nextGame
 * @property {string} seatsControl
 * @property {{bills: number, pot: number, seats: number, name: number, score: number}} limits
 */

const OWN_KEYS = ["score", "names", "names_typed", "passes"]

const sheets = new Sheets()
/** @type {WeakMap<HTMLElement, Scorekeeper>} */
const mounted = new WeakMap()
/** @type {Sheet | undefined} */
let lastWritten

// The whole game is one entry in the history, so Back leaves it.
replaceHistoryWhen((before, after) => {
  const differs = (/** @type {string} */ key) => before.get(key) !== after.get(key)
  return !differs("tab") && OWN_KEYS.some(differs)
})

class Scorekeeper {
  #root
  #data
  #isCorrecting = false
  #isStarting = false
  #hasSpareSeats = false
  /** @type {Sheet | undefined} Remembered so that a sheet which the server refuses is not sent for ever. */
  #caughtUpFrom

  /**
   * @param {HTMLElement} root
   * @param {Data} data
   */
  constructor(root, data) {
    this.#root = root
    this.#data = data
    const names = /** @type {HTMLTextAreaElement} */ (part(root, "textarea"))
    const passes = /** @type {HTMLSelectElement} */ (part(root, "select"))
    names.oninput = () => this.#write({ names: tidied(names.value) })
    passes.onchange = () => this.#write({ passes: passes.value })
    this.#button(".undo").onclick = this.#button(".cancel").onclick = () => this.#undo()
    this.#button(".correct").onclick = () => this.#toggleCorrecting()
    this.#button(".new").onclick = () => this.#setUp()
    this.#button(".reseat").onclick = () => this.#reseat()
    this.#button(".start").onclick = () => this.#askToStart(this.#hasSpareSeats)
    this.#button(".keep-seats").onclick = () => this.#askToStart(false)
    this.#button(".resume").onclick = () => this.#resume()
  }

  /** @param {Data} data */
  receive(data) {
    this.#data = data
    if (!outbox.unheard(data.linked)) this.#catchUp(data.linked.value)
    this.#startIfReady()
  }

  /** After a reload, the game in hand is ready for its next tap. */
  arrive() {
    if (sheets.latest?.score === this.#sheet.score) this.#root.scrollIntoView({ block: "nearest" })
  }

  get #sheet() {
    return outbox.valueOf(this.#data.linked)
  }

  /**
   * @param {string} selector
   * @returns {HTMLButtonElement}
   */
  #button(selector) {
    return part(this.#root, selector)
  }

  /**
   * @param {Partial<Sheet>} change
   * @param {import("./sheets.js").Edit} edit
   */
  #write(change, edit = {}) {
    const changed = { ...this.#sheet, ...change }
    lastWritten = { ...changed, score: shortened(changed.score, this.#data.limits.score) }
    this.#caughtUpFrom = undefined
    sheets.edit(this.#sheet, lastWritten, edit)
    outbox.post(this.#data.linked.control, lastWritten)
    this.#draw()
  }

  /**
   * The address is behind if the server missed some taps, or if Back led to an older entry.
   * @param {Sheet} linked
   */
  #catchUp(linked) {
    sheets.confirm(linked)
    const wentBack = lastWritten && linked.score !== FIRST_SET_UP && continues(lastWritten, linked)
    const later = wentBack ? lastWritten : sheets.unsentAfter(linked)
    if (!later || (this.#caughtUpFrom && isSame(this.#caughtUpFrom, linked))) return
    this.#write(later, { keepsBefore: true })
    this.#caughtUpFrom = linked
  }

  /** The game that was last played in this browser, unless it is the one on show. */
  get #leftGame() {
    const { latest } = sheets
    return latest?.score === this.#sheet.score ? undefined : latest
  }

  #resume() {
    this.#write({ ...this.#leftGame }, { keepsBefore: true })
    this.#bringIntoView("nearest", ".faces button")
  }

  #undo() {
    const { score } = this.#sheet
    const earlier = (this.#isCorrecting ? undone(score) : undoneWhole(score)) ?? score
    const leavesGame = /[sn]/.test(score.slice(earlier.length)) && earlier !== FIRST_SET_UP
    const wasSettingUp = read(score).nextPot !== null
    this.#isStarting = false
    this.#write({ ...(leavesGame && sheets.withScore(earlier)), score: earlier }, { isPlay: !wasSettingUp })
    if (wasSettingUp) this.#bringIntoView("nearest", ".new")
  }

  #toggleCorrecting() {
    this.#isCorrecting = !this.#isCorrecting
    this.#draw()
    this.#button(".correct").scrollIntoView({ block: "nearest" }) // the seats have changed in height
  }

  #setUp() {
    this.#isCorrecting = false
    this.#write({ score: withSetUp(this.#sheet.score) }, { keepsBefore: true })
    this.#bringIntoView("end", ".cancel") // with the page's controls above it
  }

  #reseat() {
    outbox.post(this.#data.seatsControl, String(namesIn(this.#sheet.names).length))
  }

  /** @param {boolean} reseats */
  #askToStart(reseats) {
    this.#isStarting = true
    this.#button(".start").focus() // Safari would leave the focus in a field, whose text is not yet sent
    setTimeout(() => {
      if (reseats) this.#reseat()
      this.#startIfReady()
    })
  }

  /** The game must have the rules that the controls show, so it waits for any that was just changed. */
  #startIfReady() {
    const { linked, nextGame } = this.#data
    this.#draw()
    if (!this.#isStarting || outbox.awaitsOthers(linked)) return
    this.#isStarting = false
    if (!nextGame || this.#button(".start").disabled) return this.#draw()
    this.#write({ score: started(this.#sheet.score, nextGame) }, { isPlay: true })
    this.#bringIntoView("nearest", ".faces button")
  }

  /**
   * @param {ScrollLogicalPosition} block
   * @param {string} focused
   */
  #bringIntoView(block, focused) {
    this.#root.scrollIntoView({ block })
    this.#button(focused).focus({ preventScroll: true })
  }

  #draw() {
    const [root, sheet] = [this.#root, this.#sheet]
    const { linked, nextGame, limits } = this.#data
    const game = read(sheet.score)
    const isSettingUp = game.nextPot !== null
    const seats = isSettingUp ? (nextGame?.hands.length ?? limits.seats) : game.position.hands.length
    const canReseat = isSettingUp && nextGame !== null
    const { namesFit, hasSpareSeats } = drawPeople(root, sheet, { seats, canReseat, limits })
    const start = hasSpareSeats ? `Start with ${namesIn(sheet.names).length} players` : "Start"
    const [earlier, left] = [undone(sheet.score), this.#leftGame]
    this.#hasSpareSeats = hasSpareSeats

    root.classList.toggle("is-correcting", this.#isCorrecting)
    root.classList.toggle("is-ahead", Boolean(outbox.unheard(linked)))
    part(root, ".play").hidden = isSettingUp
    part(root, ".set-up").hidden = part(root, ".ready").hidden = !isSettingUp
    part(root, ".people").hidden = !isSettingUp && !this.#isCorrecting && namesFit
    this.#button(".start").disabled = !(isSettingUp && namesFit && nextGame)
    this.#button(".start").textContent = this.#isStarting ? "Starting…" : start
    this.#button(".undo").disabled = earlier === null
    // An old set-up would lead back to a game that has since been left behind.
    this.#button(".cancel").hidden = !earlier || Boolean(left && continues(left, { ...sheet, score: earlier }))

    drawLeftGame(root, left)
    if (isSettingUp) {
      drawSetUp(root, nextGame, game.nextPot ?? 0)
      clearTable(root)
    } else {
      this.#drawGame(game)
    }
  }

  /** @param {import("./score.js").Game} game */
  #drawGame(game) {
    const { linked, odds, colours, limits } = this.#data
    const { score, names, passes } = this.#sheet
    part(this.#root, ".rules").textContent = `Using ${rulesInWords(game.rules)}. Settings above are for the next game.`
    this.#button(".correct").textContent = this.#isCorrecting ? "Done" : "Correct"
    drawTable(this.#root, {
      score,
      game,
      names: seated(namesIn(names), game.position.hands.length, limits),
      colours,
      odds: question(game) === question(read(linked.value.score)) ? odds : [],
      passesLeft: passes === "left",
      isCorrecting: this.#isCorrecting,
      limits,
      write: tapped => this.#write({ score: tapped }, { isPlay: true }),
    })
  }
}

/** @param {import("../streamlit.js").Component<Data>} component */
export default function ({ parentElement, data }) {
  const root = part(parentElement, ".scorekeeper")
  const isNew = !mounted.has(root)
  const scorekeeper = mounted.get(root) ?? new Scorekeeper(root, data)
  mounted.set(root, scorekeeper)
  scorekeeper.receive(data)
  if (isNew) scorekeeper.arrive()
}
