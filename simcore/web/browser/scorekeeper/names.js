// The players' names, which travel as one text with commas between.

import { counted, listing } from "../words.js"

/** @typedef {{seats: number, name: number}} Limits The most seats, and the most letters in a name. */

/**
 * A new line or a full-width comma parts two names as well.
 * @param {string} typed
 */
export function tidied(typed) {
  const names = typed.trim().split(/\s*[,，、\n]\s*/)
  return names.join(",").replace(/\s+/g, " ").replace(/,+$/, "")
}

/** @param {string} text */
export const namesIn = text => (text ? text.split(",").map(name => name.trim()) : [])

/**
 * @param {string} name
 * @param {Limits} limits
 */
const fitted = (name, limits) => [...name].slice(0, limits.name).join("")

/**
 * Each player's name, or else their seat.
 * @param {string[]} names
 * @param {number} seats
 * @param {Limits} limits
 */
export function seated(names, seats, limits) {
  return Array.from({ length: seats }, (_, seat) => fitted(names[seat] || `Seat ${seat + 1}`, limits))
}

/**
 * Why these names do not fit the table, or nothing if they do.
 * @param {string[]} names
 * @param {number} seats
 * @param {Limits} limits
 */
export function complaint(names, seats, limits) {
  const tooLong = names.find(name => fitted(name, limits) !== name)
  if (tooLong) {
    return `“${fitted(tooLong, limits)}…” is over ${limits.name} letters. Shorten it, or put commas between names.`
  }
  if (names.length > limits.seats) return `That is ${names.length} names, and a table seats at most ${limits.seats}.`
  const standing = names.slice(seats).filter(Boolean)
  if (standing.length === 0) return ""
  return `${listing(standing)} ${standing.length === 1 ? "has" : "have"} no seat at a table of ${counted(seats, "player")}.`
}
