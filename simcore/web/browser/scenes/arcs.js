// Lays a chain out. States stand in a line, so no arrow passes through one. Moves to later states
// arch over one side and moves to earlier ones over the other, and a longer arch encloses a shorter.
// `along` runs with the line, and `out` from its middle towards the moves to later states.

import { range, shortened, widthOf } from "../player/drawing.js"

/**
 * @import { Point } from "../player/drawing.js"
 *
 * @typedef {{from: number, to: number, chance: number, text: string}} Move
 * @typedef {Move & {span: number, at: (share: number) => Point, beyond: Point | false, points: Point[]}} Arrow
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{middle: number, length: number}} Slot
 *
 * @typedef {object} Layout
 * @property {boolean} isRow
 * @property {number} width
 * @property {number} height
 * @property {string[][]} lines Of each state's name.
 * @property {Slot[]} slots
 * @property {number} depth Of a state, across the line.
 * @property {(side: number) => number} reach
 * @property {(along: number, out: number) => Point} point
 */

export const TEXT_LINE = 15
const MOST_LINES = 3
const ROW_HEIGHT = 280
const NARROWEST = { busy: 40, rare: 32 } // of a state in a row
const COLUMN_HEIGHT = 620
const LOWEST_ARCH = 22
const LOOP = 22
const CHANCE_HEIGHT = 14
const ARROW_ROOM = 11
const POINTS = 60 // on an arrow
const SPOTS = [0.5, ...range(13).flatMap(away => [0.47 - 0.03 * away, 0.53 + 0.03 * away])] // along one

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0)
const spanOf = (/** @type {Move} */ move) => Math.abs(move.to - move.from)
const sideOf = (/** @type {Move} */ move) => (move.to >= move.from ? 1 : -1)
/** @type {(side: number, moves: Move[]) => number[]} */
const spansOn = (side, moves) => [...new Set(moves.filter(move => sideOf(move) === side).map(spanOf))]

/**
 * A row of states if their names fit, in up to a few lines each. Otherwise a column.
 * The busy states share any spare room, and the side with more kinds of arch gets more of the depth.
 * @param {{names: string[], moves: Move[]}} chain
 * @param {Set<number>} busy
 * @param {number} width
 */
export function layStates({ names, moves }, busy, width) {
  const [later, earlier] = [1, -1].map(side => 2 + spansOn(side, moves.filter(move => busy.has(move.from))).length)
  const share = Math.min(Math.max(later / (later + earlier), 0.34), 0.66)
  const lines = names.map(name => name.split(/(?<=,) /))
  const needs = lines.map((parts, state) =>
    Math.max(NARROWEST[busy.has(state) ? "busy" : "rare"], ...parts.map(line => widthOf(line) + 8)) + 3,
  )
  const isRow = sum(needs) <= width - 20 && lines.every(parts => parts.length <= MOST_LINES)
  return isRow ? inRow(lines, needs, busy, share, width) : inColumn(names, busy, share, width)
}

/**
 * @param {number[]} pitches
 * @param {number[]} lengths
 */
function slotsOf(pitches, lengths) {
  return pitches.map((pitch, state) => ({ middle: sum(pitches.slice(0, state)) + pitch / 2, length: lengths[state] }))
}

/** @type {(lines: string[][], needs: number[], busy: Set<number>, share: number, width: number) => Layout} */
function inRow(lines, needs, busy, share, width) {
  const spare = (width - sum(needs)) / busy.size
  const pitches = needs.map((need, state) => need + (busy.has(state) ? spare : 0))
  const lengths = needs.map((need, state) => need - 3 + Math.min(0.6 * (pitches[state] - need), 40))
  const depth = TEXT_LINE * (1 + Math.max(...lines.map(parts => parts.length))) + 8
  const room = ROW_HEIGHT - depth - CHANCE_HEIGHT - 4
  const middle = CHANCE_HEIGHT / 2 + 1 + share * room + depth / 2
  return {
    isRow: true,
    width,
    height: ROW_HEIGHT,
    lines,
    slots: slotsOf(pitches, lengths),
    depth,
    reach: side => room * (side > 0 ? share : 1 - share),
    point: (along, out) => [along, middle - out],
  }
}

/** @type {(names: string[], busy: Set<number>, share: number, width: number) => Layout} */
function inColumn(names, busy, share, width) {
  const rare = 24 // the least that a finger can hit
  const roomy = Math.min(52, Math.max(rare, (COLUMN_HEIGHT - rare * (names.length - busy.size)) / busy.size))
  const pitches = names.map((_, state) => (busy.has(state) ? Math.max(roomy, busy.size <= 10 ? 44 : rare) : rare))
  const lines = names.map(name => [shortened(name, Math.min(0.32 * width, 300))])
  const depth = Math.max(...lines.map(([name]) => widthOf(name))) + 58
  const room = Math.min(width - depth - 32, 520)
  const middle = width / 2 + room * (0.5 - share)
  return {
    isRow: false,
    width,
    height: sum(pitches),
    lines,
    slots: slotsOf(pitches, pitches.map(pitch => Math.max(0.75 * pitch, rare - 2))),
    depth,
    reach: side => room * (side > 0 ? share : 1 - share),
    point: (along, out) => [middle + out, along],
  }
}

/**
 * Where a move's arrow starts and ends. Arrows meet a state's edge side by side, in the order in
 * which they do not cross there, and a loop has a gap between its feet.
 * @param {Move} move
 * @param {Move[]} moves
 * @param {Slot[]} slots
 */
function feetOf(move, moves, slots) {
  /** @type {(state: number, isStart: boolean) => number} */
  const foot = (state, isStart) => {
    const meeting = moves.filter(other => sideOf(other) === sideOf(move) && [other.from, other.to].includes(state))
    const towards = (/** @type {Move} */ other) => other.from + other.to - 2 * state
    const byWay = (/** @type {number} */ way) =>
      meeting.filter(other => Math.sign(towards(other)) === way).sort((a, b) => towards(b) - towards(a))
    const inOrder = [...byWay(-1), ...byWay(0).flatMap(loop => [loop, loop, loop]), ...byWay(1)]
    const rank = isStart ? inOrder.indexOf(move) : inOrder.lastIndexOf(move)
    return slots[state].middle + (slots[state].length - 4) * ((rank + 0.5) / inOrder.length - 0.5)
  }
  return [foot(move.from, true), foot(move.to, false)]
}

/**
 * Each move gains `at(share)`, the point that far along its arrow. A loop's chance stands `beyond` it.
 * @param {Move[]} moves
 * @param {Layout} layout
 * @returns {Arrow[]}
 */
export function layMoves(moves, { isRow, slots, depth, reach, point }) {
  return moves.map(move => {
    const [side, span] = [sideOf(move), spanOf(move)]
    const [first, last] = feetOf(move, moves, slots)
    const middle = (first + last) / 2
    const half = span ? (last - first) / 2 : Math.min((last - first) / 2, 7)
    const spans = spansOn(side, moves).filter(Boolean)
    const rank = spans.filter(other => other < span).length / Math.max(spans.length - 1, 2)
    const rise = span ? LOWEST_ARCH + (reach(side) - LOWEST_ARCH) * rank ** 0.8 : LOOP
    const at = (/** @type {number} */ share) => {
      const height = Math.sin(Math.PI * share)
      const swell = span ? 0 : (15 - 1.6 * half) * height
      return point(middle - (half + swell) * Math.cos(Math.PI * share), side * (depth / 2 + rise * height))
    }
    const beyond = !span && point(middle, depth / 2 + LOOP + (isRow ? 13 : 8 + widthOf(move.text, 11) / 2))
    return { ...move, span, at, beyond, points: range(POINTS + 1).map(step => at(step / POINTS)) }
  })
}

/** @type {(middle: Point, width: number, height?: number) => Box} */
export const around = ([x, y], width, height = width) => ({ x: x - width / 2, y: y - height / 2, width, height })

/** @type {(a: Box, b: Box) => boolean} */
const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/**
 * A spot on each arrow for its chance and, further on, for its head. They cover no other, and as few
 * arrows as they can. Short arrows have the least choice, so they go first. One with no room is left out.
 * @param {Arrow[]} moves
 * @param {Box[]} taken
 * @param {Layout} layout
 */
export function placeChances(moves, taken, { width, height }) {
  const isFree = (/** @type {Box} */ box) =>
    box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height &&
    !taken.some(other => meet(box, other))
  const dots = new Map(moves.map(move => [move, move.points.map(point => around(point, 4))]))
  /** @type {Map<Arrow, {box: Box, head: number}>} */
  const placed = new Map()
  for (const move of moves.toSorted((one, other) => one.span - other.span)) {
    const wide = widthOf(move.text, 11) + 4
    const spotAt = (/** @type {number} */ share) => {
      const box = around(move.beyond || move.at(share), wide, CHANCE_HEIGHT)
      const later = range(45).map(step => share + step / 100)
      const head = move.beyond ? 0.5 : later.find(next => next < 0.95 && !meet(box, around(move.at(next), ARROW_ROOM)))
      return head ? [{ box, head, headBox: around(move.at(head), ARROW_ROOM - 3) }] : []
    }
    const free = (move.beyond ? [0.5] : SPOTS).flatMap(spotAt).filter(spot => isFree(spot.box) && isFree(spot.headBox))
    const covered = free.map(({ box, headBox }) =>
      moves.filter(other => other !== move && dots.get(other)?.some(dot => meet(dot, box) || meet(dot, headBox))).length,
    )
    const best = free[covered.indexOf(Math.min(...covered))]
    if (!best) continue
    taken.push(best.box, best.headBox)
    placed.set(move, best)
  }
  return placed
}
