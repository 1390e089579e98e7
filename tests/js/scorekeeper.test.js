import assert from "node:assert/strict"
import { test } from "node:test"

import { complaint, namesIn, seated, tidied } from "../../simcore/web/browser/scorekeeper/names.js"
import { seating } from "../../simcore/web/browser/scorekeeper/seating.js"
import { MOST_SHEETS, Sheets } from "../../simcore/web/browser/scorekeeper/sheets.js"

const LIMITS = { seats: 4, name: 6 }
const PLAY = { isPlay: true }

const sheet = (dice, names = "") => ({ score: `g6d1.1.1.3t3r0n3.3p0m1-${dice}`, names, passes: "right" })

test("names are parted by commas or lines, and an empty one keeps its seat", () => {
  const names = namesIn(tidied(" Ann  B,\nBo\n\nCy，,Di, "))
  assert.deepEqual(names, ["Ann B", "Bo", "Cy", "", "Di"])
  assert.deepEqual(seated(names, 6, LIMITS).slice(3), ["Seat 4", "Di", "Seat 6"])
})

test("a complaint names its cause", () => {
  assert.equal(complaint(["Ann", "🎲🎲🎲🎲🎲🎲"], 3, LIMITS), "")
  assert.match(complaint(["Ann", "Barnaby"], 2, LIMITS), /“Barnab…” is over 6 letters/)
  assert.match(complaint([..."ABCD"], 2, LIMITS), /C and D have no seat/)
  assert.match(complaint([..."ABCDE"], 2, LIMITS), /5 names.*at most 4/)
})

test("at every size the seats lie apart, and go once round the way that the dice pass", () => {
  for (let seats = 3; seats <= 30; seats++) {
    for (const passesLeft of [false, true]) {
      const { rows, cells } = seating(seats, passesLeft)
      const covered = cells.flatMap(({ row, column }) => [`${row} ${column}`, `${row} ${column + 1}`])
      assert.equal(new Set(covered).size, 2 * seats)
      const angles = cells.map(cell => Math.atan2(rows / 2 + 1 - cell.row - cell.rows / 2, cell.column - 4))
      const rising = angles.filter((angle, seat) => angle > angles.at(seat - 1))
      assert.equal(rising.length, passesLeft ? 1 : seats - 1)
    }
  }
})

test("taps are found from any sheet that the address may hold, until the server has them", () => {
  const sheets = new Sheets()
  sheets.edit(sheet(""), sheet("c"), PLAY)
  sheets.edit(sheet("c"), sheet("ck"), PLAY)
  sheets.confirm(sheet("c"))
  for (const dice of ["", "c"]) assert.deepEqual(sheets.unsentAfter(sheet(dice)), sheet("ck"))
  assert.equal(sheets.unsentAfter(sheet("", "Ann")), undefined)
  sheets.confirm(sheet("ck"))
  assert.equal(sheets.unsentAfter(sheet("")), undefined)
})

test("one game's taps push out no other game", () => {
  const sheets = new Sheets()
  sheets.edit(sheet("", "Ann"), sheet("c", "Ann"), PLAY)
  for (let taps = 0; taps <= MOST_SHEETS; taps++) sheets.edit(sheet("kkk-".repeat(taps)), sheet("kkk-".repeat(taps + 1)), PLAY)
  assert.deepEqual(sheets.unsentAfter(sheet("", "Ann")), sheet("c", "Ann"))
})

test("only play makes another game the latest", () => {
  const sheets = new Sheets()
  sheets.edit(sheet("c"), sheet("cf"), PLAY)
  for (let games = 1; games <= MOST_SHEETS; games++) {
    const older = "kkk-".repeat(games)
    sheets.edit(sheet(older), sheet(`${older}s0-`), { keepsBefore: true })
    sheets.edit(sheet(`${older}s0-`), sheet(older), {})
    assert.deepEqual(sheets.latest, sheet("cf"))
  }
  sheets.edit(sheet("cf"), sheet("cf", "Ann"), {})
  assert.deepEqual(sheets.latest, sheet("cf", "Ann"))
  sheets.edit(sheet(""), sheet("b"), PLAY)
  assert.deepEqual(sheets.latest, sheet("b"))
})

test("version 1 is stored data, so it must always open", context => {
  const stored = `[{"sheet": {"score": "g6d1.1.1.3t3r0n3.3p0m1-c", "names": "Ann", "passes": "right"},
    "unsent": [{"score": "g6d1.1.1.3t3r0n3.3p0m1-", "names": "Ann", "passes": "right"}]}]`
  globalThis.localStorage = { getItem: key => (key === "scores 1" ? stored : null) }
  context.after(() => delete globalThis.localStorage)
  assert.deepEqual(new Sheets().unsentAfter(sheet("", "Ann")), sheet("c", "Ann"))
})
