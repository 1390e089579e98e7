// What the scorekeeper says of a game.

import { counted, listing } from "../words.js"
import { diceToThrow, holders, isOver, surplus } from "./score.js"

/** @typedef {import("./score.js").Game} Game */

/** @type {Record<string, string>} */
const DICE = { "1,1,1,3": "the boxed die", "2,2,2,0": "the Riddler die" }

/** @param {import("./score.js").Rules} rules */
export function rulesInWords({ faces, maxDice, finalRoll }) {
  const die = DICE[String(faces)] ?? "a custom die"
  const most = maxDice === 3 ? "" : `at most ${counted(maxDice, "die", "dice")}`
  return listing([die, most, finalRoll ? "the final roll" : ""].filter(Boolean))
}

/**
 * @param {Game} game
 * @param {string[]} names
 */
export function status(game, names) {
  const { hands, pot } = game.position
  const [seat] = holders(game)
  if (!isOver(game)) return `${names[seat]} throws ${counted(diceToThrow(game), "die", "dice")}`
  if (seat === undefined) return "Nobody wins. The pot rolls over."
  return `${names[seat]} wins ${counted(hands[seat] + pot, "bill")}!`
}

/** @param {Game} game */
export function miscount(game) {
  const extra = surplus(game)
  const total = game.rules.stakes + game.carried + extra
  return extra ? `The bills add up to ${total}: ${Math.abs(extra)} too ${extra > 0 ? "many" : "few"}.` : ""
}
