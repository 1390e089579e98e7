import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { test } from "node:test"

import * as rules from "../../simcore/web/browser/scorekeeper/score.js"
import { miscount } from "../../simcore/web/browser/scorekeeper/wording.js"

const CASES = JSON.parse(readFileSync(new URL("../score_cases.json", import.meta.url), "utf8"))
const THREE_SEATS = "g9d1.1.1.3t3r0n3.3.3p0m1-"

function tapped(score, tap) {
  if (tap === "new game") return rules.withSetUp(score)
  if (tap.start) return rules.started(score, tap.start)
  return tap.correct ? rules.corrected(score, tap.correct) : rules.withDie(score, tap)
}

for (const { name, before, taps, score, game } of CASES) {
  test(name, () => {
    assert.equal(taps.reduce(tapped, before), score)
    const found = rules.read(score)
    assert.deepEqual(game, {
      hands: found.position.hands,
      pot: found.position.pot,
      thrower: rules.holders(found)[0] ?? null,
      dice: found.dice,
      isOver: rules.isOver(found),
      nextPot: found.nextPot,
      maxDice: found.rules.maxDice,
    })
  })

  test(`${name}, and Undo takes back each step`, () => {
    let [earlier, current] = [null, before]
    for (const tap of taps) {
      const next = tapped(current, tap)
      assert.equal(rules.undone(next), tap.start ? (earlier ?? current) : current)
      earlier = current
      current = next
    }
  })
}

test("there is nothing to undo before the first tap", () => {
  assert.equal(rules.undone(THREE_SEATS), null)
  assert.equal(rules.undone(rules.FIRST_SET_UP), null)
})

test("a finished correction is undone whole, and nothing before it", () => {
  for (const before of [THREE_SEATS, `${THREE_SEATS}ck`, `${THREE_SEATS}3.3.3p1m1-kkk-`, `s0-${THREE_SEATS}`]) {
    const after = rules.corrected(rules.corrected(before, { hands: [2, 3, 3] }), { hands: [2, 4, 3] })
    assert.equal(rules.undoneWhole(after), before)
    assert.equal(rules.undoneWhole(before), rules.undone(before))
  }
})

test("a tap that makes no sense is not offered", () => {
  assert.equal(rules.withDie("g6d1.1.1.3t3r0n0.2p4m1-", "c"), null)
  assert.equal(rules.corrected(THREE_SEATS, { pot: -1 }), null)
  assert.equal(rules.corrected(THREE_SEATS, { hands: [3, 0, 3], mover: 1 }), null)
  assert.equal(rules.corrected(`${THREE_SEATS}ck`, { hands: [1, 3, 3] }), null)
})

test("the table shows each die as it is tapped", () => {
  const { hands, pot } = rules.shown(rules.read(`${THREE_SEATS}cb`))
  assert.deepEqual([hands, pot], [[1, 3, 4], 1])
})

test("a pot that rolled over is no miscount, whatever the stakes were", () => {
  assert.equal(miscount(rules.read("g10d1.1.1.3t3r1n5.5p6m1-ccc-")), "")
  assert.equal(miscount(rules.read("g10d1.1.1.3t3r1n5.5p6m1-5.4p6m1-")), "The bills add up to 15: 1 too few.")
})

test("a long score loses its oldest game first", () => {
  const newest = THREE_SEATS + "kkk-".repeat(20)
  assert.equal(rules.shortened(`${THREE_SEATS}ccc-${newest}`, newest.length), newest)
})

test("wherever it is cut, a score keeps its game and can be undone", () => {
  for (let padding = 0; padding < 40; padding++) {
    const score = `${THREE_SEATS}${"kkk-".repeat(padding)}cf3.3.3p1m1-k-${"kkk-".repeat(20)}s0-`
    const short = rules.shortened(score, score.length - 1)
    assert.ok(short.length < score.length)
    assert.equal(rules.question(rules.read(short)), rules.question(rules.read(score)))
    assert.equal(rules.question(rules.read(rules.undone(short))), rules.question(rules.read(rules.undone(score))))
  }
})
