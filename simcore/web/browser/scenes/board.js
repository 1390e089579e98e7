// A star race: the loop with a lane for each racer, the newest roll, and the stars so far.

import { drawnBy } from "../player/canvas.js"
import { die, label, range, shape, shortened } from "../player/drawing.js"
import { grouped } from "../words.js"

/**
 * @import { Moment, Palette } from "../player/canvas.js"
 * @import { Parts, Point } from "../player/drawing.js"
 *
 * @typedef {{turn: number, racer: number, roll: number, space: number, star: number, tookStar: boolean}} Move
 * @typedef {{names: string[], colours: string[], spaces: number, firstStar: number, moves: Move[], ending: string}} Race
 */

const HEIGHT = 300
const LANE = 10
const NARROWEST_BESIDE = 500 // in less, the scores go beneath the board
const SCORE_LINE = 20

/**
 * @param {Race} race
 * @param {number} step
 */
function standing({ moves, names, firstStar }, step) {
  const [spaces, stars] = [names.map(() => 0), names.map(() => 0)]
  for (const { racer, space, tookStar } of moves.slice(0, step)) {
    spaces[racer] = space
    if (tookStar) stars[racer] += 1
  }
  return { spaces, stars, star: moves[step - 1]?.star ?? firstStar }
}

/**
 * @param {Point} middle
 * @param {Palette} palette
 */
function starShape([x, y], { gold, ink }) {
  const points = range(10).map(point => {
    const [angle, reach] = [(point * Math.PI) / 5, point % 2 ? 5.5 : 13]
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)]
  })
  return shape("polygon", { class: "star", points: points.join(" "), fill: gold, stroke: ink })
}

/**
 * @param {Race} race
 * @param {number[]} stars
 * @param {{left: number, top: number, width: number, columns: number}} room
 */
function scores({ names, colours }, stars, { left, top, width, columns }) {
  const pitch = width / columns
  return names.map((name, racer) => {
    const [x, y] = [left + pitch * (racer % columns), top + SCORE_LINE * Math.floor(racer / columns)]
    return [
      shape("circle", { cx: x + 8, cy: y, r: 6, fill: colours[racer] }),
      label([x + 20, y], shortened(name, pitch - 72), { "text-anchor": "start" }),
      label([x + pitch - 14, y], `${stars[racer]} ★`, { class: "stars", "text-anchor": "end", "font-weight": 700 }),
    ]
  })
}

/** @param {Moment<Race>} moment */
function drawBoard({ scene, palette, step, last, width, hasAdvanced }) {
  const { names, colours } = scene
  const move = scene.moves[step - 1]
  const { spaces, stars, star } = standing(scene, step)
  const isBeside = width >= NARROWEST_BESIDE
  const [middleX, middleY] = [isBeside ? HEIGHT / 2 : width / 2, HEIGHT / 2 + 6]
  const radius = HEIGHT / 2 - 22
  const laneOf = (/** @type {number} */ racer) => radius - 4 - LANE * (racer + 1)
  /** @type {(space: number, reach: number) => Point} */
  const at = (space, reach) => {
    const angle = (2 * Math.PI * space) / scene.spaces
    return [middleX + reach * Math.sin(angle), middleY - reach * Math.cos(angle)]
  }
  /** @type {(middle: Point, r: number, fill: string) => SVGElement} */
  const dot = ([cx, cy], r, fill) => shape("circle", { cx, cy, r, fill })

  /** @type {Parts[]} */
  const parts = [
    range(scene.spaces).map(space => dot(at(space, radius), Math.min(5, 240 / scene.spaces + 0.3), palette.grey)),
    label([middleX, 8], "Start, then clockwise →", { "font-size": 12 }),
    starShape(at(star, radius), palette),
  ]
  let words = `Everyone starts on space 0. The star is on space ${star}.`
  if (move) {
    const [colour, name] = [colours[move.racer], names[move.racer]]
    const length = Math.min(move.roll, scene.spaces)
    const trail = range(41).map(point => at(move.space - (length * point) / 40, laneOf(move.racer)))
    parts.push(
      shape("polyline", { points: trail.join(" "), fill: "none", stroke: colour, "stroke-width": 5, opacity: 0.45 }),
      label([middleX, middleY - 36], shortened(name, 90), { "font-weight": 700 }),
      die([middleX, middleY], 44, grouped(move.roll), { ink: palette.ink, edge: colour, tumbles: hasAdvanced }),
      label([middleX, middleY + 37], move.tookStar ? "Takes the star!" : `Turn ${move.turn}`),
    )
    const taken = move.tookStar ? ", takes the star" : ""
    words = `${name} rolls ${grouped(move.roll)}${taken} and stops on space ${move.space}. `
    words += step === last ? scene.ending : `The star is on space ${star}.`
  }
  const room = isBeside
    ? { left: HEIGHT + 16, top: middleY - (SCORE_LINE * (names.length - 1)) / 2, width: 184, columns: 1 }
    : { left: 0, top: HEIGHT + 12, width, columns: 2 }
  parts.push(
    spaces.map((space, racer) => dot(at(space, laneOf(racer)), 6.5, colours[racer])),
    scores(scene, stars, room),
  )
  return { height: HEIGHT + (isBeside ? 0 : 4 + SCORE_LINE * Math.ceil(names.length / 2)), parts, words }
}

export default drawnBy(drawBoard)
