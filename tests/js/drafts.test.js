import assert from "node:assert/strict"
import { beforeEach, test } from "node:test"

import { Drafts, MOST_DRAFTS, Unsolved } from "../../simcore/web/browser/editor/drafts.js"

const DIE = "def game():\n    return randint(1, 6)"
const COIN = "import random\ndef toss():\n    heads = random.random() < 0.5\n    return heads"

function area(entries = {}) {
  return { getItem: key => entries[key] ?? null, setItem: (key, value) => (entries[key] = value) }
}

const texts = () => new Drafts().all.map(draft => draft.text)

beforeEach(() => Object.assign(globalThis, { localStorage: area(), sessionStorage: area() }))

test("typing carries one draft on, under its first name", () => {
  const drafts = new Drafts()
  drafts.edit("Craps, edited", DIE, `${DIE} +`)
  drafts.edit("Your own game", `${DIE} +`, `${DIE} + 1`)
  assert.deepEqual(new Drafts().all.map(({ name, text }) => [name, text]), [["Craps, edited", `${DIE} + 1`]])
})

test("a draft outlives a paste over it, and being wiped", () => {
  const drafts = new Drafts()
  drafts.keep("mine", DIE)
  drafts.edit("mine", DIE, COIN)
  drafts.edit("mine", COIN, "")
  assert.deepEqual(texts(), [COIN, DIE])
})

test("the oldest draft makes room", () => {
  for (let number = 0; number <= MOST_DRAFTS; number += 1) new Drafts().keep("mine", `game ${number}`)
  assert.deepEqual([texts().length, texts()[0], texts().at(-1)], [MOST_DRAFTS, `game ${MOST_DRAFTS}`, "game 1"])
})

test("drafts of version 1 open", () => {
  globalThis.localStorage = area({ "drafts 1": '[{"name":"Pig, edited","text":"x = 1","saved":1798500000000}]' })
  assert.deepEqual(new Drafts().all, [{ name: "Pig, edited", text: "x = 1", saved: 1798500000000 }])
})

test("where storage is refused, drafts last as long as the page", () => {
  globalThis.localStorage = undefined
  const drafts = new Drafts()
  drafts.keep("mine", DIE)
  assert.deepEqual(drafts.all.map(draft => draft.text), [DIE])
})

test("unsolved text belongs to the program that it stood over", () => {
  new Unsolved().set(DIE, COIN)
  assert.deepEqual([new Unsolved().over(DIE), new Unsolved().over("other")], [COIN, "other"])
})

test("unsolved text that was kept without a version is taken over, once", () => {
  globalThis.sessionStorage = area({ "unsent program": JSON.stringify({ linked: DIE, text: COIN }) })
  assert.equal(new Unsolved().over(DIE), COIN)
  new Unsolved().set(DIE, DIE)
  assert.equal(new Unsolved().over(DIE), DIE)
})
