// Where the seats lie, in a grid of eight columns. Each seat is two columns wide.

/** @typedef {{row: number, rows: number, column: number}} Cell Rows and columns count from 1. */

const MOST_IN_A_ROW = 4
const FIRST_COLUMN = 1
const LAST_COLUMN = 7

/** @param {number} count */
const upTo = count => Array.from({ length: count }, (_, index) => index)

/** @param {number} seats */
function onEachSide(seats) {
  if (seats < 4) return 0
  return seats < 6 ? 1 : Math.max(2, Math.ceil(seats / 2) - MOST_IN_A_ROW)
}

/**
 * The first seat is at the top. Seen from above, a player's right hand faces the next seat
 * anticlockwise, so that is the way they run unless the dice pass to the left.
 * @param {number} seats
 * @param {boolean} passesLeft
 * @returns {{rows: number, cells: Cell[]}}
 */
export function seating(seats, passesLeft) {
  const side = onEachSide(seats)
  const top = Math.floor(seats / 2) - side
  const bottom = seats - top - 2 * side
  const rows = Math.max(side, 2) + 2
  const height = side === 1 ? 2 : 1
  const anticlockwise = [
    ...upTo(top).map(index => ({ row: 1, rows: 1, column: 3 + top - 2 * index })),
    ...upTo(side).map(index => ({ row: 2 + index, rows: height, column: FIRST_COLUMN })),
    ...upTo(bottom).map(index => ({ row: rows, rows: 1, column: 5 - bottom + 2 * index })),
    ...upTo(side).map(index => ({ row: side + 1 - index, rows: height, column: LAST_COLUMN })),
  ]
  const mirrored = anticlockwise.map(cell => ({ ...cell, column: FIRST_COLUMN + LAST_COLUMN - cell.column }))
  return { rows, cells: passesLeft ? mirrored : anticlockwise }
}
