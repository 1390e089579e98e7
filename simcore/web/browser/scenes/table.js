// A game of Left, Center, Right: the seats round the table, and the dice of the newest roll.

import { drawnBy } from "../player/canvas.js"
import { die, glide, label, shape } from "../player/drawing.js"
import { counted } from "../words.js"

/**
 * @import { Moment } from "../player/canvas.js"
 * @import { Point } from "../player/drawing.js"
 *
 * @typedef {object} Game
 * @property {number[]} hands
 * @property {string} rolls Each is its seat and a letter for each die, as in "0lrc".
 * @property {number} first
 * @property {number} winner
 * @property {number} prize
 * @property {string[]} colours
 * @property {string} result
 * @property {string} ending
 */

/** @type {Record<string, [string, string]>} */
const FACES = { l: ["L", "left"], r: ["R", "right"], c: ["C", "center"], k: ["•", "keep"] }
const MOST_SEATS_NAMED = 12
const CENTER = -1

/** @param {Game} game */
function rollsOf({ rolls, hands }) {
  return [...rolls.matchAll(/(\d+)(\D+)/g)].map(([, digits, letters]) => {
    const seat = Number(digits)
    /** @type {Record<string, number>} */
    const to = { l: (seat || hands.length) - 1, r: (seat + 1) % hands.length, c: CENTER, k: seat }
    return { seat, faces: [...letters], targets: [...letters].map(letter => to[letter]) }
  })
}

/**
 * @param {number[]} opening
 * @param {{seat: number, targets: number[]}[]} rolls
 */
function handsAfter(opening, rolls) {
  const hands = [...opening]
  for (const { seat, targets } of rolls) {
    hands[seat] -= targets.length
    for (const target of targets) if (target !== CENTER) hands[target] += 1
  }
  return hands
}

/**
 * @param {number} seats
 * @param {number} width
 */
function layTable(seats, width) {
  const isNamed = seats <= MOST_SEATS_NAMED
  const height = seats <= 8 ? 290 : 350
  const radius = Math.min(seats <= 8 ? 24 : 19, 360 / seats)
  const room = radius + (isNamed ? 22 : 20)
  const [middleX, middleY] = [width / 2, height / 2]
  const tall = middleY - room
  const wide = Math.min(middleX - (isNamed ? 30 : room), 1.4 * tall)
  // Seats run anticlockwise, so that each player's right hand faces the next seat.
  /** @type {(seat: number, out?: number) => Point} */
  const at = (seat, out = 0) => {
    const angle = (2 * Math.PI * seat) / seats
    return [middleX - (wide + out) * Math.sin(angle), middleY - (tall + out) * Math.cos(angle)]
  }
  /** @type {(seat: number) => Point} */
  const nameAt = seat => {
    const [x, y] = at(seat)
    return isNamed ? [x, y + (y > middleY + 1 ? 1 : -1) * (radius + 13)] : at(seat, radius + 12)
  }
  return { isNamed, height, radius, middleX, middleY, wide, tall, at, nameAt }
}

/** @param {Moment<Game>} moment */
function drawTable({ scene, palette, step, last, width, hasAdvanced }) {
  const rolls = rollsOf(scene).slice(0, step)
  const [roll, hands] = [rolls.at(-1), handsAfter(scene.hands, rolls)]
  const center = scene.prize - hands.reduce((sum, bills) => sum + bills)
  const { isNamed, height, radius, middleX, middleY, wide, tall, at, nameAt } = layTable(hands.length, width)
  const isOver = step === last
  const marked = isOver ? scene.winner : (roll?.seat ?? scene.first)
  const doing = `Seat ${marked + 1} ${roll ? "throws" : "is first"}`

  const seats = hands.map((bills, seat) => {
    const [cx, cy] = at(seat)
    const ring = { cx, cy, r: radius + 3, fill: "none", stroke: "currentColor", "stroke-width": 2.5 }
    return shape(
      "g",
      { class: "seat" },
      seat === marked && shape("circle", ring),
      shape("circle", { cx, cy, r: radius, fill: scene.colours[seat] }),
      label([cx, cy], bills, { fill: palette.ink, "font-size": Math.max(11, 0.75 * radius), "font-weight": 700 }),
      label(nameAt(seat), `${isNamed ? "Seat " : ""}${seat + 1}`, { "font-size": 12 }),
    )
  })
  const dice = roll?.faces.map((letter, index, faces) => {
    const pitch = Math.min(42, 160 / faces.length)
    const x = middleX + pitch * (index - (faces.length - 1) / 2)
    return die([x, middleY], pitch - 6, FACES[letter][0], { ink: palette.ink, tumbles: hasAdvanced })
  })
  // Each bill that moved lies by the place that it went to.
  const passed = roll?.targets.map((target, index) => {
    if (target === roll.seat) return false
    const [x, y] = target === CENTER ? [middleX, middleY + 54] : at(target, -radius - 12)
    const [fromX, fromY] = at(roll.seat)
    const corner = { x: x - 13 + 5 * index, y: y - 8 + 3 * index }
    const bill = shape("rect", { ...corner, width: 18, height: 10, rx: 2, fill: palette.gold, stroke: palette.ink })
    return hasAdvanced ? glide(bill, [fromX - x, fromY - y], 150) : bill
  })

  const thrown = roll ? `Seat ${roll.seat + 1} throws ${roll.faces.map(face => FACES[face][1]).join(", ")}.` : ""
  const held = roll ? `That leaves them ${counted(hands[roll.seat], "bill")}, with ${center} in the center.` : `${doing}.`
  return {
    height,
    words: `${thrown} ${isOver ? scene.ending : held}`,
    parts: [
      shape("ellipse", { cx: middleX, cy: middleY, rx: wide, ry: tall, fill: palette.grey, opacity: 0.18 }),
      seats,
      passed,
      label([middleX, middleY - 32], isOver ? scene.result : doing, { "font-size": 15, "font-weight": 700 }),
      dice,
      label([middleX, middleY + 33], `Center: ${center}`, { "font-size": 15 }),
    ],
  }
}

export default drawnBy(drawTable)
