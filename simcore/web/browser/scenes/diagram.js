// A Markov chain: the chance of each state at this turn, and the moves that will carry it on.

import { part } from "../dom.js"
import { drawnBy } from "../player/canvas.js"
import { label, paper, range, shape } from "../player/drawing.js"
import { percent } from "../words.js"
import { around, layMoves, layStates, placeChances, TEXT_LINE } from "./arcs.js"

/**
 * @import { Moment, Palette } from "../player/canvas.js"
 * @import { Parts } from "../player/drawing.js"
 * @import { Arrow, Box, Layout, Move } from "./arcs.js"
 *
 * @typedef {{names: string[], noun: string, moves: Move[], chances: number[][]}} Chain
 */

const MOST_BOLD_MOVES = 28 // more would hide each other's chances
const LEAST_FLOW = 0.005
const MOST_TOLD = 4
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }

/**
 * As many of the busiest states as there is room to draw the moves of.
 * @param {Chain} chain
 */
function busyStates({ names, moves, chances }) {
  const peak = (/** @type {number} */ state) => Math.max(...chances.map(turn => turn[state]))
  /** @type {Set<number>} */
  const busy = new Set()
  for (const state of range(names.length).sort((one, other) => peak(other) - peak(one))) {
    const count = moves.filter(move => busy.has(move.from) || move.from === state).length
    if (busy.size && count > MOST_BOLD_MOVES) break
    busy.add(state)
  }
  return busy
}

/** @param {Arrow} move */
const pathOf = move => move.points.map(point => point.map(pixels => pixels.toFixed(1))).join(" ")

/**
 * @param {Arrow} move
 * @param {number} share
 * @param {string} fill
 */
function arrowHead(move, share, fill) {
  const [[x, y], [nextX, nextY]] = [move.at(share), move.at(share + 0.01)]
  const angle = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI
  return shape("path", { d: "M5 0L-4 4.5V-4.5Z", fill, transform: `translate(${x} ${y}) rotate(${angle})` })
}

/**
 * @param {string} text
 * @param {Box} box
 */
function chanceLabel(text, box) {
  const written = label([box.x + box.width / 2, box.y + box.height / 2], text, { "font-size": 11 })
  return shape("g", { class: "chance" }, shape("rect", { ...box, rx: 4, ...paper() }), written)
}

/**
 * @param {number} state
 * @param {Layout} layout
 */
function stateBox(state, { isRow, slots, depth, point }) {
  const { middle, length } = slots[state]
  return isRow ? around(point(middle, 0), length, depth) : around(point(middle, 0), depth, length)
}

/**
 * A state fills up with its chance. One that play never leaves has a second border.
 * @param {Box} box
 * @param {string[]} lines
 * @param {number} chance
 * @param {{isRow: boolean, isPicked: boolean, isEnding: boolean, palette: Palette}} look
 */
function stateParts(box, lines, chance, { isRow, isPicked, isEnding, palette }) {
  const { x, y, width, height } = box
  const level = isRow ? { y: y + height * (1 - chance), height: height * chance } : { width: width * chance }
  const border = { rx: 6, fill: "none", stroke: isPicked ? "currentColor" : palette.exact }
  const name = { "font-weight": 700 }
  const share = { "font-size": 11 }
  const text = chance ? percent(chance) : ""
  return [
    shape("rect", { ...box, rx: 6, ...paper() }),
    shape("rect", { ...box, ...level, rx: 3, fill: palette.exact, opacity: 0.45 }),
    shape("rect", { ...box, ...border, class: "box", "stroke-width": isPicked ? 3 : 1.5 }),
    isEnding && shape("rect", { ...border, x: x + 2.5, y: y + 2.5, width: width - 5, height: height - 5, rx: 4 }),
    isRow
      ? [
          lines.map((line, index) => label([x + width / 2, y + 12 + TEXT_LINE * index], line, name)),
          label([x + width / 2, y + height - 11], text, share),
        ]
      : [
          label([x + 7, y + height / 2], lines[0], { ...name, "text-anchor": "start" }),
          label([x + width - 6, y + height / 2], text, { ...share, "text-anchor": "end" }),
        ],
  ]
}

/**
 * The states are one stop for the Tab key, and the arrow keys move among them.
 * @param {number} state
 * @param {string} name
 * @param {{isPicked: boolean, isTabStop: boolean, pick: () => void}} control
 * @param {Parts} parts
 */
function stateButton(state, name, { isPicked, isTabStop, pick }, parts) {
  const button = shape(
    "g",
    { class: "state", role: "button", "aria-label": name, "aria-pressed": isPicked, "data-index": state },
    shape("title", {}, name),
    parts,
  )
  button.tabIndex = isTabStop ? 0 : -1
  button.onclick = pick
  button.onkeydown = event => {
    const drawing = /** @type {SVGElement} */ (button.parentNode)
    if (event.key in KEYS) part(drawing, `[data-index="${state + KEYS[event.key]}"]`)?.focus()
    else if (event.key === "Enter" || event.key === " ") pick()
    else return
    event.preventDefault()
  }
  return button
}

/**
 * @param {Chain} chain
 * @param {number[]} chances
 * @param {number} picked
 * @param {boolean} isCrowded
 */
function told({ names, noun, moves }, chances, picked, isCrowded) {
  if (picked >= 0) {
    const own = moves.filter(move => move.from === picked).sort((one, other) => other.chance - one.chance)
    const listed = own.slice(0, MOST_TOLD).map(move => `${names[move.to]} (${move.text})`)
    if (own.length > MOST_TOLD) listed.push(`${own.length - MOST_TOLD} more`)
    return `From ${noun} ${names[picked]} to ${listed.join(", ")}. Pick it again for every move.`
  }
  const likeliest = chances.indexOf(Math.max(...chances))
  const hint = isCrowded ? `Pick any ${noun} to see its own moves` : `Pick a ${noun} to see only its moves`
  return `The likeliest ${noun} is ${names[likeliest]} (${percent(chances[likeliest])}). Orange arrows carry the chances on. ${hint}.`
}

/** @param {Moment<Chain>} moment */
function drawDiagram({ scene, palette, step, width, choice, choose }) {
  const { names, noun } = scene
  const chances = scene.chances[step]
  const canPick = (/** @type {number} */ state) => scene.moves.some(move => move.from === state)
  const picked = canPick(names.indexOf(choice)) ? names.indexOf(choice) : -1
  const busy = busyStates(scene)
  const layout = layStates(scene, busy, width)
  const boxes = names.map((_, state) => stateBox(state, layout))
  const bold = picked < 0 ? busy : new Set([picked])
  const moves = layMoves(scene.moves.filter(move => bold.has(move.from)), layout)
  const faint = picked < 0 ? layMoves(scene.moves.filter(move => !bold.has(move.from)), layout) : []
  const placed = placeChances(moves, [...boxes], layout)

  const flowOf = (/** @type {Move} */ move) => chances[move.from] * move.chance
  const arrows = moves.toSorted((one, other) => flowOf(one) - flowOf(other)).map(move => {
    const flows = flowOf(move) >= LEAST_FLOW
    const look = { stroke: flows ? palette.flow : palette.grey, "stroke-width": 1.2 + 4 * Math.sqrt(flowOf(move)) }
    const title = shape("title", {}, `${names[move.from]} → ${names[move.to]}: ${move.text}`)
    return shape("polyline", { class: "move", points: pathOf(move), fill: "none", ...look }, title)
  })
  const states = names.map((name, state) => {
    const isPicked = state === picked
    const own = scene.moves.filter(move => move.from === state)
    const isEnding = own.length === 1 && own[0].to === state
    const look = { isRow: layout.isRow, isPicked, isEnding, palette }
    const parts = stateParts(boxes[state], layout.lines[state], chances[state], look)
    if (!canPick(state)) return shape("g", { class: "state" }, parts)
    const spoken = `${noun[0].toUpperCase()}${noun.slice(1)} ${name}, ${percent(chances[state])}`
    const pick = () => choose(isPicked ? "" : name)
    return stateButton(state, spoken, { isPicked, isTabStop: state === Math.max(picked, 0), pick }, parts)
  })
  return {
    height: layout.height,
    words: told(scene, chances, picked, faint.length > 0),
    parts: [
      faint.map(move => shape("polyline", { points: pathOf(move), fill: "none", stroke: palette.grey, opacity: 0.2 })),
      arrows,
      moves.map(move => arrowHead(move, placed.get(move)?.head ?? 0.7, "currentColor")),
      [...placed].map(([move, { box }]) => chanceLabel(move.text, box)),
      states,
    ],
  }
}

export default drawnBy(drawDiagram)
