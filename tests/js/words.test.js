import assert from "node:assert/strict"
import { test } from "node:test"

import { counted, grouped, percent } from "../../simcore/web/browser/words.js"

test("numbers and counts", () => {
  assert.deepEqual([grouped(-12345), counted(1, "bill"), counted(1000, "die", "dice")], ["−12,345", "1 bill", "1,000 dice"])
})

test("only what is certain reads as 0% or 100%", () => {
  assert.deepEqual([0, 1e-9, 0.25, 1 - 1e-9, 1].map(percent), ["0%", "<0.1%", "25.0%", ">99.9%", "100%"])
})
