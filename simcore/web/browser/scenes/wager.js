// The Baron's game: the die adds coins, the coins split into piles, and the prizes add up.

import { drawnBy } from "../player/canvas.js"
import { die, glide, label, range, segment, shape, shortened, widthOf } from "../player/drawing.js"

/**
 * @import { Moment, Palette } from "../player/canvas.js"
 *
 * @typedef {object} Wager
 * @property {number} start
 * @property {{pile: number, roll: number, shares: number, kept: number}[]} turns
 * @property {number} price
 * @property {string} priceText
 * @property {number[]} earlierPrizes
 * @property {string} totalBefore
 * @property {string} totalAfter
 * @property {string} ending
 */

const HEIGHT = 282
const COINS_TOP = 62
const COINS_HEIGHT = 116
const PRIZES_TOP = 218
const MOST_MOVING_COINS = 150
const GAP = 0.7 // between piles, in coins

/**
 * The middle of each coin, when equal piles are drawn as large as there is room for.
 * @param {number} piles
 * @param {number} coinsEach
 * @param {number} width
 */
function layPiles(piles, coinsEach, width, largest = 28) {
  for (let size = largest; ; size *= 0.93) {
    const columns = Math.ceil(coinsEach / Math.floor(COINS_HEIGHT / size))
    const rows = Math.ceil(coinsEach / columns)
    const across = Math.min(piles, Math.floor(width / size / (columns + GAP)))
    const lines = Math.ceil(piles / across)
    const tall = size * (lines * (rows + GAP) - GAP)
    if (!across || tall > COINS_HEIGHT + 0.01) continue
    const left = (width - size * (across * (columns + GAP) - GAP)) / 2
    const top = COINS_TOP + (COINS_HEIGHT - tall) / 2
    const spots = range(piles * coinsEach).map(coin => {
      const [pile, index] = [Math.floor(coin / coinsEach), coin % coinsEach]
      const column = (pile % across) * (columns + GAP) + Math.floor(index / rows)
      const row = Math.floor(pile / across) * (rows + GAP) + rows - 1 - (index % rows)
      return [left + size * (column + 0.5), top + size * (row + 0.5)]
    })
    return { size, spots }
  }
}

/**
 * The first pile is the one that is kept.
 * @param {number} piles
 * @param {number} coinsEach
 * @param {number} width
 * @param {Palette} palette
 * @param {boolean} areSplitting
 */
function coins(piles, coinsEach, width, palette, areSplitting) {
  const { size, spots } = layPiles(piles, coinsEach, width)
  const heap = areSplitting && spots.length <= MOST_MOVING_COINS && layPiles(1, spots.length, width, size).spots
  return spots.map(([cx, cy], index) => {
    const isKept = index < coinsEach
    const look = isKept
      ? { class: "coin is-kept", stroke: palette.ink, "fill-opacity": 1 }
      : { class: "coin", stroke: palette.grey, "fill-opacity": 0.25 }
    const coin = shape("circle", { cx, cy, r: 0.45 * size, fill: palette.gold, "stroke-width": size / 20, ...look })
    return heap ? glide(coin, [heap[index][0] - cx, heap[index][1] - cy], 300) : coin
  })
}

/**
 * A bar for the prize of each game so far, against a line at the price.
 * @param {number[]} prizes
 * @param {Wager} scene
 * @param {number} width
 * @param {Palette} palette
 */
function prizeBars(prizes, scene, width, palette) {
  const price = { coins: scene.price, text: shortened(scene.priceText, 100) }
  const [left, floor] = [widthOf(price.text, 12) + 8, HEIGHT - 17]
  const pitch = Math.min(26, (width - left) / prizes.length)
  const y = (/** @type {number} */ coins) => floor - ((floor - PRIZES_TOP) * coins) / Math.max(1.3 * price.coins, 1, ...prizes)
  const level = y(price.coins)
  return [
    prizes.map((prize, game) => {
      const bar = { x: left + pitch * game, y: y(prize), width: 0.8 * pitch, height: floor - y(prize) }
      return [
        shape("rect", { ...bar, class: "prize", fill: palette.simulated, opacity: prize > price.coins ? 1 : 0.5 }),
        widthOf(String(prize), 11) < pitch && label([bar.x + bar.width / 2, floor + 8], prize, { "font-size": 11 }),
      ]
    }),
    segment([left, level], [width, level], palette.grey, { "stroke-width": 1.5, "stroke-dasharray": "5 4" }),
    label([0, level], price.text, { "font-size": 12, "text-anchor": "start" }),
  ]
}

/** @param {Moment<Wager>} moment */
function drawWager({ scene, palette, step, last, width, hasAdvanced }) {
  const turn = scene.turns[step - 1]
  const isOver = step === last
  const { pile, roll, shares, kept } = turn ?? { shares: 1, kept: scene.start }
  const split = shares > 1 ? `${shares} piles of ${kept}: keep one` : `No equal split: keep all ${kept}`
  const [sum, outcome] = turn
    ? [`${pile} + ${roll} = ${pile + roll} coins`, split]
    : [`You start with ${kept} coins`, "Roll to add to them"]
  const prizes = isOver ? [...scene.earlierPrizes, kept] : scene.earlierPrizes
  const total = isOver ? scene.totalAfter : scene.totalBefore
  const left = width / 2 - 115
  return {
    height: HEIGHT,
    words: turn ? `You roll ${roll}, which makes ${pile + roll}. ${isOver ? `${scene.ending} In all: ${total}` : split}.` : `${sum}.`,
    parts: [
      die([left + 24, 28], 44, roll ?? "?", { ink: palette.ink, tumbles: hasAdvanced }),
      label([left + 60, 18], sum, { "font-size": 16, "font-weight": 700, "text-anchor": "start" }),
      label([left + 60, 39], isOver ? `Your prize is ${kept} coins` : outcome, { "font-size": 14, "text-anchor": "start" }),
      coins(shares, kept, width, palette, hasAdvanced),
      segment([0, PRIZES_TOP - 30], [width, PRIZES_TOP - 30], palette.grey, { opacity: 0.35 }),
      label([0, PRIZES_TOP - 14], shortened(total, width / 1.15), { class: "total", "font-size": 15, "text-anchor": "start" }),
      prizeBars(prizes, scene, width, palette),
    ],
  }
}

export default drawnBy(drawWager)
