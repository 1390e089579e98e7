// Draws what comes before a game: its rules in words, the players' names, and a game that was left.

import { part } from "../dom.js"
import { counted, listing } from "../words.js"
import { complaint, namesIn, tidied } from "./names.js"
import { readRules } from "./score.js"
import { rulesInWords } from "./wording.js"

/** @typedef {import("./sheets.js").Sheet} Sheet */
/** @typedef {{hands: number[], rules: string, words: string}} NextGame What the page's controls describe. */

const NO_GAME = "The rules make no game."

/**
 * @param {HTMLElement} root
 * @param {NextGame | null} nextGame
 * @param {number} pot
 */
export function drawSetUp(root, nextGame, pot) {
  const game = nextGame ? `${nextGame.words}, using ${rulesInWords(readRules(nextGame.rules))}.` : NO_GAME
  const rolledOver = pot ? ` A pot of ${counted(pot, "bill")} rolls over.` : ""
  part(root, ".set-up span").textContent = `${game} Change these above.${rolledOver}`
}

/**
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 * @param {{seats: number, canReseat: boolean, limits: import("./names.js").Limits}} table
 * @returns {{namesFit: boolean, hasSpareSeats: boolean}}
 */
export function drawPeople(root, sheet, { seats, canReseat, limits }) {
  const names = namesIn(sheet.names)
  const field = /** @type {HTMLTextAreaElement} */ (part(root, "textarea"))
  const menu = /** @type {HTMLSelectElement} */ (part(root, "select"))
  if (tidied(field.value) !== sheet.names) field.value = names.join(", ")
  menu.value = sheet.passes

  const words = complaint(names, seats, limits)
  const offersReseat = canReseat && names.length >= 2 && names.length <= limits.seats && names.length !== seats
  const hasSpareSeats = offersReseat && words === ""
  part(root, ".complaint").textContent = words || (hasSpareSeats ? `${names.length} names for ${seats} seats.` : "")
  part(root, ".complaint").classList.toggle("blocks", words !== "")
  part(root, ".reseat").hidden = !offersReseat || hasSpareSeats
  part(root, ".reseat").textContent = `Make it ${names.length} players`
  part(root, ".keep-seats").hidden = !hasSpareSeats
  part(root, ".keep-seats").textContent = `Start with ${seats} seats`
  return { namesFit: words === "", hasSpareSeats }
}

/**
 * @param {HTMLElement} root
 * @param {Sheet | undefined} left
 */
export function drawLeftGame(root, left) {
  const names = namesIn(left?.names ?? "").filter(Boolean)
  part(root, ".resume").hidden = !left
  part(root, ".resume").textContent = `Carry on where ${listing(names) || "you"} left off`
}
