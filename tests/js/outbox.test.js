import assert from "node:assert/strict"
import { test } from "node:test"

import { Outbox } from "../../simcore/web/browser/outbox.js"

function watched() {
  const outbox = new Outbox()
  const messages = []
  outbox.deliver = message => messages.push(structuredClone(message))
  const values = () => messages.at(-1).edits.map(edit => edit.value)
  const answer = (heard = messages.at(-1).edits.at(-1)?.id ?? 0) =>
    outbox.receive({ message: messages.at(-1).number, heard })
  return { outbox, messages, values, answer }
}

test("every message carries, in order, all that the server has yet to hear", () => {
  const { outbox, messages, values } = watched()
  for (const players of [8, 9, 10]) outbox.post("players", players)
  assert.deepEqual(values(), [8, 9, 10])
  outbox.receive({ message: 1, heard: messages[0].edits[0].id })
  outbox.post("players", 11)
  assert.deepEqual(values(), [9, 10, 11])
})

test("one edit takes one run", () => {
  const { outbox, messages, answer } = watched()
  outbox.post("players", 8)
  assert.equal(outbox.isSettled, false)
  answer()
  assert.deepEqual([outbox.isSettled, messages.length], [true, 1])
})

test("edits that overlap are followed by one run that checks the controls", () => {
  const { outbox, values, answer } = watched()
  outbox.post("players", 8)
  outbox.post("players", 9)
  answer()
  assert.deepEqual([outbox.isSettled, values()], [false, []])
  answer()
  assert.equal(outbox.isSettled, true)
})

test("an edit that a run passed over is sent again", () => {
  const { outbox, messages, values, answer } = watched()
  outbox.post("players", 8)
  answer(0)
  assert.deepEqual([messages.length, values()], [2, [8]])
})

test("a control shows its newest edit until the server has heard that", () => {
  const { outbox, messages } = watched()
  outbox.post("step", 4)
  outbox.post("other", 5)
  assert.equal(outbox.valueOf({ control: "step", value: 3, heard: 0 }), 4)
  assert.equal(outbox.valueOf({ control: "step", value: 0, heard: messages[0].edits[0].id }), 0)
})
