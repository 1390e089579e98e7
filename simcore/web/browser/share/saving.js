// A picture as a file, with its title above it and its settings beneath.

import { label, shape, widthOf } from "../player/drawing.js"
import { backgroundColour } from "../streamlit.js"

const MARGIN = 16
const TITLE = { size: 16, room: 28 }
const SETTINGS = { size: 12, room: 17 }
const PNG_SCALE = 2

/**
 * Whoever opens the file lacks the page's font. Each text keeps its width, so none is clipped.
 * @param {Element} layer
 */
function copyOf(layer) {
  const copy = /** @type {SVGElement} */ (layer.cloneNode(true))
  const copiedTexts = copy.querySelectorAll("text")
  for (const [index, text] of layer.querySelectorAll("text").entries()) {
    if (text.childElementCount) continue
    copiedTexts[index].setAttribute("textLength", String(text.getComputedTextLength()))
    copiedTexts[index].setAttribute("lengthAdjust", "spacingAndGlyphs")
  }
  return copy
}

/**
 * @param {string[]} settings
 * @param {number} width
 */
function inLines(settings, width) {
  /** @type {string[]} */
  const lines = []
  for (const setting of settings) {
    const longer = `${lines.at(-1)} · ${setting}`
    if (lines.length && widthOf(longer, SETTINGS.size) <= width) lines[lines.length - 1] = longer
    else lines.push(setting)
  }
  return lines
}

/**
 * @param {HTMLElement} picture
 * @param {string} title
 * @param {string[]} settings
 */
function asSvg(picture, title, settings) {
  // plotly draws a chart as a stack of layers. Our own drawings are one layer.
  const layers = [...picture.querySelectorAll("svg.main-svg, svg.drawing")]
  const { width, height } = layers[0].getBoundingClientRect()
  const lines = inLines(settings, width)
  const widest = Math.max(width, 1.1 * widthOf(title, TITLE.size), ...lines.map(line => widthOf(line, SETTINGS.size)))
  const [top, foot] = [MARGIN + TITLE.room, MARGIN + TITLE.room + height]
  const size = { width: Math.ceil(widest) + 2 * MARGIN, height: Math.ceil(foot) + SETTINGS.room * lines.length + MARGIN }
  const start = { "text-anchor": "start" }
  const svg = shape(
    "svg",
    { ...size, style: `color: ${getComputedStyle(picture).color}; font-family: sans-serif` },
    shape("rect", { ...size, fill: backgroundColour() }),
    label([MARGIN, MARGIN + TITLE.size / 2], title, { ...start, "font-size": TITLE.size, "font-weight": 600 }),
    layers.map(layer => shape("svg", { x: MARGIN, y: top, width, height }, copyOf(layer))),
    lines.map((line, row) =>
      label([MARGIN, foot + SETTINGS.room * (row + 0.75)], line, { ...start, "font-size": SETTINGS.size, opacity: 0.8 }),
    ),
  )
  return new XMLSerializer().serializeToString(svg)
}

/** @param {string} svg */
async function asPng(svg) {
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`
  await image.decode()
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height)
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/**
 * @param {HTMLElement} picture
 * @param {string} title
 * @param {string[]} settings
 * @param {string} fileName It ends in .png or .svg.
 */
export async function save(picture, title, settings, fileName) {
  const svg = asSvg(picture, title, settings)
  const file = fileName.endsWith(".png") ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" })
  const href = URL.createObjectURL(file)
  Object.assign(document.createElement("a"), { href, download: fileName }).click()
  setTimeout(URL.revokeObjectURL, 60_000, href)
}
