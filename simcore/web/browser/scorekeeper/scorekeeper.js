// Draws the table and the buttons for a game in progress. The odds come later, from the server.

import { outbox } from "../outbox.js"
import { Score, written } from "./score.js"

const LETTERS = { Left: "L", Center: "C", Right: "R", Keep: "•" }

const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`

// The cells round the edge of a grid, clockwise from the top left, as [row, column].
function rim(seats) {
  const rows = Math.max(4, Math.ceil(seats / 2) - 2)
  const sideRows = Array.from({ length: rows - 2 }, (_, step) => step + 2)
  const cells = [
    ...[1, 2, 3, 4].map(column => [1, column]),
    ...sideRows.map(row => [row, 4]),
    ...[4, 3, 2, 1].map(column => [rows, column]),
    ...sideRows.toReversed().map(row => [row, 1]),
  ]
  return { rows, cells }
}

function laySeats(root, { names, colours, passesLeft }) {
  const table = root.querySelector(".table")
  const seats = [...table.querySelectorAll(".seat")]
  for (const spare of seats.splice(names.length)) spare.remove()
  while (seats.length < names.length) {
    seats.push(table.appendChild(root.querySelector("template").content.firstElementChild.cloneNode(true)))
  }
  const { rows, cells } = rim(names.length)
  table.style.gridTemplate = `repeat(${rows}, 4.75rem) / repeat(4, minmax(0, 1fr))`
  root.querySelector(".center").style.gridArea = `2 / 2 / ${rows} / 4`
  for (const [place, seat] of seats.entries()) {
    // Seen from above, a player's left-hand neighbour is the next one clockwise.
    const step = Math.round((place * cells.length) / names.length)
    seat.style.gridArea = cells.at(passesLeft ? step : -step).join(" / ")
    seat.style.setProperty("--colour", colours[place])
    seat.ariaLabel = seat.querySelector(".name").textContent = names[place]
    seat.querySelector(".less").ariaLabel = `One fewer for ${names[place]}`
    seat.querySelector(".more").ariaLabel = `One more for ${names[place]}`
  }
  return seats
}

function status(score, names) {
  const { hands, pot } = score.position
  if (!score.isOver) return `${names[score.thrower]} throws ${counted(score.diceToThrow, "die", "dice")}`
  if (score.holders.length === 0) return "Nobody wins. The pot rolls over."
  return `${names[score.thrower]} wins ${counted(hands[score.thrower] + pot, "bill", "bills")}!`
}

// A pot that has rolled over holds the stakes of earlier games too.
function miscount({ hands, pot }, stakes) {
  const sum = counts => counts.reduce((total, count) => total + count)
  const total = sum(hands) + pot
  const extra = total - sum(stakes)
  if (extra === 0 || (extra > 0 && extra <= pot && extra % sum(stakes) === 0)) return ""
  return `The bills add up to ${total}: ${Math.abs(extra)} too ${extra > 0 ? "many" : "few"}.`
}

function showCount(holder, count, most, change) {
  holder.querySelector("b").textContent = count
  holder.querySelector(".less").onclick = () => count > 0 && change(count - 1)
  holder.querySelector(".more").onclick = () => count < most && change(count + 1)
}

function showFaces(root, score, { names, faces }, isOff, edit) {
  const row = root.querySelector(".faces")
  while (row.children.length > faces.length) row.lastChild.remove()
  while (row.children.length < faces.length) {
    row.appendChild(document.createElement("button")).innerHTML = "<span></span><small></small>"
  }
  const neighbours = { b: names.at(score.thrower - 1), f: names[(score.thrower + 1) % names.length] }
  for (const [place, [code, label]] of faces.entries()) {
    const button = row.children[place]
    button.ariaLabel = button.firstChild.textContent = label
    button.lastChild.textContent = !isOff && code in neighbours ? `to ${neighbours[code]}` : ""
    button.disabled = isOff
    button.onclick = () => edit(score.withDie(code))
  }
  const labels = Object.fromEntries(faces)
  const dice = Array.from({ length: isOff ? 0 : score.diceToThrow }, (_, place) =>
    Object.assign(document.createElement("span"), { textContent: LETTERS[labels[score.dice[place]]] ?? "" }),
  )
  root.querySelector(".dice").replaceChildren(...dice)
}

function draw(root, data) {
  const score = new Score(outbox.valueOf(data.linked), data.rules)
  const isCorrecting = root.classList.contains("is-correcting")
  const { hands, pot } = isCorrecting ? score.position : score.shown
  const areOddsCurrent = data.oddsFor === written(score.position)
  const edit = text => {
    outbox.post(data.linked.control, text)
    draw(root, data)
  }

  for (const [place, seat] of laySeats(root, data).entries()) {
    seat.ariaCurrent = place === score.thrower
    seat.querySelector(".chance").textContent = areOddsCurrent ? data.odds[place] : "…"
    seat.querySelector(".name").disabled = !isCorrecting
    seat.querySelector(".name").onclick = () => edit(score.corrected({ mover: place }))
    const setHand = bills => edit(score.corrected({ hands: hands.with(place, bills) }))
    showCount(seat, hands[place], data.rules.mostBills, setHand)
  }
  const center = root.querySelector(".center")
  showCount(center, pot, data.rules.mostInPot, pot => edit(score.corrected({ pot })))
  center.querySelector("p").textContent = status(score, data.names)
  showFaces(root, score, data, score.isOver || isCorrecting, edit)

  const hint = isCorrecting ? "Tap a name to give that player the dice." : ""
  root.querySelector(".notice").textContent = `${miscount(score.position, data.rules.stakes)} ${hint}`
  root.querySelector(".undo").disabled = !score.canUndo
  root.querySelector(".undo").onclick = () => edit(score.undone())
  root.querySelector(".new").onclick = () => edit(score.withNewGame())
  const correct = root.querySelector(".correct")
  correct.textContent = isCorrecting ? "Done" : "Correct"
  correct.onclick = () => {
    root.classList.toggle("is-correcting")
    draw(root, data)
  }
}

export default function ({ parentElement, data }) {
  draw(parentElement.querySelector(".scorekeeper"), data)
}
