// Draws a game in progress: the seats, the center and a button for each face of the die.

import { part } from "../dom.js"
import { corrected, diceToThrow, holders, isOver, shown, withDie } from "./score.js"
import { seating } from "./seating.js"
import { miscount, status } from "./wording.js"

/**
 * @typedef {object} Table
 * @property {string} score
 * @property {import("./score.js").Game} game
 * @property {string[]} names
 * @property {string[]} colours
 * @property {string[]} odds Empty until the server has them.
 * @property {boolean} passesLeft
 * @property {boolean} isCorrecting
 * @property {{bills: number, pot: number}} limits
 * @property {(score: string) => void} write
 */

/** @type {Record<string, string>} */
const MARKS = { Left: "L", Center: "C", Right: "R", Keep: "•" }
const FACES_IN_RULES = "bfck"
const LETTERS_TO_A_LINE = 10

/**
 * Each face's label by its letter in a score, in the order of the buttons.
 * @param {Table} table
 * @returns {Record<string, string>}
 */
function labels({ passesLeft }) {
  const [left, right] = passesLeft ? "fb" : "bf"
  return { [left]: "Left", c: "Center", [right]: "Right", k: "Keep" }
}

/**
 * @param {HTMLButtonElement} button
 * @param {Table} table
 * @param {string | null} score What a tap makes of it, or null to disable the button.
 */
function offer(button, { write }, score) {
  button.disabled = score === null
  button.onclick = () => score !== null && write(score)
}

/**
 * Copies of a template, of which those that are already there stay, and so keep the focus.
 * @param {HTMLElement} parent
 * @param {number} count
 */
function copies(parent, count) {
  const template = /** @type {HTMLTemplateElement} */ (part(parent, ":scope > template"))
  const present = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(":scope > template ~ *")])
  for (const spare of present().slice(count)) spare.remove()
  while (present().length < count) parent.append(template.content.cloneNode(true))
  return present()
}

/**
 * @param {Table} table
 * @param {Partial<import("./score.js").Position>} change
 */
const correction = ({ score, game, isCorrecting }, change) => (isCorrecting ? corrected(score, change, game) : null)

/**
 * @param {HTMLElement} element
 * @param {Table} table
 * @param {number} seat
 */
function drawSeat(element, table, seat) {
  const { game, names, limits } = table
  const { hands } = game.position
  const hasDice = seat === holders(game)[0]
  const adding = (/** @type {number} */ bills) => correction(table, { hands: hands.with(seat, hands[seat] + bills) })
  element.style.setProperty("--colour", table.colours[seat])
  element.ariaCurrent = String(hasDice)
  element.ariaLabel = part(element, ".name").textContent = names[seat]
  element.classList.toggle("has-long-name", names[seat].length > LETTERS_TO_A_LINE)
  element.classList.toggle("is-broke", shown(game).hands[seat] === 0)
  part(element, "b").textContent = String(shown(game).hands[seat])
  part(element, ".chance").textContent = table.odds[seat] ?? "…"
  part(element, ".less").ariaLabel = `One fewer for ${names[seat]}`
  part(element, ".more").ariaLabel = `One more for ${names[seat]}`
  offer(part(element, ".name"), table, hasDice ? null : correction(table, { mover: seat }))
  offer(part(element, ".less"), table, adding(-1))
  offer(part(element, ".more"), table, hands[seat] < limits.bills ? adding(1) : null)
}

/**
 * @param {HTMLElement} center
 * @param {Table} table
 */
function drawCenter(center, table) {
  const { game, limits } = table
  const { pot } = game.position
  part(center, "b").textContent = String(shown(game).pot)
  offer(part(center, ".less"), table, correction(table, { pot: pot - 1 }))
  offer(part(center, ".more"), table, pot < limits.pot ? correction(table, { pot: pot + 1 }) : null)
  part(center, ".status").textContent = status(game, table.names)
  for (const [index, die] of copies(part(center, ".dice"), isOver(game) ? 0 : diceToThrow(game)).entries()) {
    die.textContent = MARKS[labels(table)[game.dice[index]]] ?? ""
  }
}

/**
 * @param {HTMLElement} row
 * @param {Table} table
 */
function drawFaces(row, table) {
  const { score, game, names, isCorrecting } = table
  const faces = Object.entries(labels(table)).filter(([letter]) => game.rules.faces[FACES_IN_RULES.indexOf(letter)])
  const [seat] = holders(game)
  /** @type {Record<string, string | undefined>} */
  const receivers = isOver(game) ? {} : { b: names.at(seat - 1), f: names[(seat + 1) % names.length] }
  for (const [index, button] of copies(row, faces.length).entries()) {
    const [letter, label] = faces[index]
    button.ariaLabel = part(button, "span").textContent = label
    part(button, "small").textContent = receivers[letter] ? `to ${receivers[letter]}` : ""
    offer(/** @type {HTMLButtonElement} */ (button), table, isCorrecting ? null : withDie(score, letter, game))
  }
}

/**
 * A throw's last die clears the dice, so they are said once more here.
 * @param {Table} table
 */
function hint(table) {
  const { lastThrow } = table.game
  if (table.isCorrecting) return "Tap a name to give that player the dice, or retype it below."
  if (!lastThrow) return "Tap what each die shows."
  const faces = [...lastThrow.dice].map(letter => labels(table)[letter].toLowerCase())
  return `${table.names[lastThrow.seat]} threw ${faces.join(", ")}.`
}

/**
 * @param {HTMLElement} root
 * @param {Table} table
 */
export function drawTable(root, table) {
  const { rows, cells } = seating(table.names.length, table.passesLeft)
  part(root, ".table").style.setProperty("--rows", String(rows))
  for (const [seat, element] of copies(part(root, ".table"), cells.length).entries()) {
    const cell = cells[seat]
    element.style.gridArea = `${cell.row} / ${cell.column} / span ${cell.rows} / span 2`
    drawSeat(element, table, seat)
  }
  drawCenter(part(root, ".center"), table)
  drawFaces(part(root, ".faces"), table)
  part(root, ".miscount").textContent = miscount(table.game)
  part(root, ".hint").textContent = hint(table)
}

/** @param {HTMLElement} root */
export const clearTable = root => copies(part(root, ".table"), 0)
