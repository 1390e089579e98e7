// Parts for drawings. Their looks are attributes, since a saved picture has no style sheet.

const SVG = "http://www.w3.org/2000/svg"
const FONT_SIZE = 13
const GLIDE_MILLISECONDS = 450
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]] // on a 3 × 3 grid

const appStyle = () => getComputedStyle(document.querySelector('[data-testid="stApp"]'))
const ruler = document.createElement("canvas").getContext("2d")
const stillness = matchMedia("(prefers-reduced-motion: reduce)")

const grouped = number => number.toLocaleString("en-US").replace("-", "−")
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`
const range = count => Array.from({ length: count }, (_, place) => place)

// A chance that is merely close to 0% or 100% is never shown as either.
function percent(chance, decimals = 1) {
  const [points, least] = [(100 * chance).toFixed(decimals), 10 ** -decimals]
  if (chance === 0 || chance === 1) return `${100 * chance}%`
  if (Number(points) === 0) return `<${least.toFixed(decimals)}%`
  return Number(points) === 100 ? `>${(100 - least).toFixed(decimals)}%` : `${points}%`
}

// A child that is a string stays text. One that is false is left out.
function shape(name, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, name)
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value)
  made.append(...children.flat(Infinity).filter(Boolean))
  return made
}

function label(x, y, text, attributes = {}) {
  const look = { dy: "0.35em", "text-anchor": "middle", fill: "currentColor" }
  return shape("text", { x, y, ...look, ...attributes }, String(text))
}

function segment(x1, y1, x2, y2, stroke, attributes = {}) {
  return shape("line", { x1, y1, x2, y2, stroke, ...attributes })
}

// The look of a shape that hides what lies beneath it.
const paper = () => ({ class: "paper", fill: appStyle().backgroundColor })

// Measured in the font of a saved picture, which is wider than the page's.
function widthOf(text, size = FONT_SIZE) {
  ruler.font = `${size}px sans-serif`
  return ruler.measureText(text).width
}

function shortened(text, width) {
  if (widthOf(text) <= width) return text
  const letters = [...text].slice(0, width / 3)
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > width) letters.pop()
  return `${letters.join("")}…`
}

// Slide a part into its place from this far away.
function glide(part, dx, dy, delay = 0) {
  const timing = { duration: GLIDE_MILLISECONDS, delay, easing: "ease-in-out", fill: "backwards" }
  if (!stillness.matches) part.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, timing)
  return part
}

// A die that shows pips for a number up to 6, and otherwise its face as text.
function die(x, y, size, face, { ink, edge = ink, tumbles = false }) {
  const pips = typeof face === "number" && PIPS[face - 1]
  const text = typeof face === "number" ? grouped(face) : face
  const offset = place => (place - 1) * 0.26 * size
  const fontSize = size * Math.min(0.55, 1.4 / text.length)
  const square = { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: size / 5 }
  const drawn = shape(
    "g",
    { class: "die", "data-face": face },
    shape("rect", { ...square, fill: "white", stroke: edge, "stroke-width": edge === ink ? 2 : 4 }),
    pips
      ? pips.map(pip =>
          shape("circle", { cx: x + offset(pip % 3), cy: y + offset(Math.floor(pip / 3)), r: size / 11, fill: ink }),
        )
      : label(x, y, text, { fill: ink, "font-size": fontSize, "font-weight": 700 }),
  )
  if (tumbles && !stillness.matches) drawn.animate({ rotate: ["-120deg", "0deg"], scale: [0.5, 1] }, 250)
  return drawn
}

// Up to `most` round numbers from low to high, no closer than `least`.
function ticks(low, high, most, least = 0) {
  const rough = Math.max((high - low) / most, least)
  const power = 10 ** Math.floor(Math.log10(rough))
  const gap = power * [1, 2, 5, 10].find(times => times * power >= rough)
  const first = Math.ceil(low / gap)
  return range(Math.floor(high / gap) - first + 1).map(place => Number(((first + place) * gap).toPrecision(12)) || 0)
}

// The scales and grid of a chart. An axis has a title, its low and high, and ticks as [value, text].
function axes({ top, width, bottom }, across, up, grey) {
  const left = 26 + Math.max(26, ...up.ticks.map(([, text]) => widthOf(text, 12)))
  const [right, floor] = [width - 10, bottom - 40]
  const x = value => left + ((right - left) * (value - across.low)) / (across.high - across.low)
  const y = value => floor - ((floor - top) * (value - up.low)) / (up.high - up.low)
  const faint = { "font-size": 12, opacity: 0.8 }
  const grid = [
    up.ticks.map(([value, text]) => [
      segment(left, y(value), right, y(value), grey, { opacity: 0.3 }),
      label(left - 6, y(value), text, { ...faint, "text-anchor": "end" }),
    ]),
    across.ticks.map(([value, text]) => label(x(value), floor + 12, text, faint)),
    label((left + right) / 2, bottom - 10, across.title, { opacity: 0.8 }),
    label(0, 0, up.title, { opacity: 0.8, transform: `translate(8 ${(top + floor) / 2}) rotate(-90)` }),
  ]
  return { x, y, grid }
}

