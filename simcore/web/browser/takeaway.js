// Saves any picture on the page with its title, or gives a snippet that embeds it alone.

const SVG = "http://www.w3.org/2000/svg"
const MARGIN = 16
const TITLE_FONT = "600 16px sans-serif"
const TITLE_ROOM = 28
const PNG_SCALE = 2
const EMBED_ROOM = 60 // for the link back, and a title that wraps

const frameOf = key => document.querySelector(`.st-key-picture_${key}`)

function element(name, attributes) {
  const made = document.createElementNS(SVG, name)
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value)
  return made
}

// plotly draws a chart as a stack of layers. Our own drawings are one layer.
function layersOf(key) {
  return [...frameOf(key).querySelectorAll("svg.main-svg, svg.drawing")]
}

function standalone(key, title, background) {
  const layers = layersOf(key)
  const { width, height } = layers[0].getBoundingClientRect()
  const measure = Object.assign(document.createElement("canvas").getContext("2d"), { font: TITLE_FONT })
  const size = {
    width: Math.ceil(Math.max(width, measure.measureText(title).width)) + 2 * MARGIN,
    height: Math.ceil(height) + TITLE_ROOM + 2 * MARGIN,
  }
  const ink = getComputedStyle(frameOf(key)).color
  const picture = element("svg", { ...size, style: `color: ${ink}; font-family: sans-serif` })
  const heading = element("text", { x: MARGIN, y: MARGIN + 14, fill: ink, style: `font: ${TITLE_FONT}` })
  heading.textContent = title
  picture.append(element("rect", { ...size, fill: background }), heading)
  for (const layer of layers) {
    const copy = layer.cloneNode(true)
    const place = { x: MARGIN, y: MARGIN + TITLE_ROOM, width, height }
    for (const [attribute, value] of Object.entries(place)) copy.setAttribute(attribute, value)
    picture.append(copy)
  }
  return new XMLSerializer().serializeToString(picture)
}

async function asPng(svg) {
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`
  await image.decode()
  const canvas = document.createElement("canvas")
  canvas.width = PNG_SCALE * image.width
  canvas.height = PNG_SCALE * image.height
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  return new Promise(resolve => canvas.toBlob(resolve))
}

async function save(key, title, fileName, format) {
  const background = getComputedStyle(document.querySelector('[data-testid="stApp"]')).backgroundColor
  const svg = standalone(key, title, background)
  const file = format === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" })
  const anchor = document.createElement("a")
  anchor.href = URL.createObjectURL(file)
  anchor.download = `${fileName}.${format}`
  anchor.click()
  setTimeout(URL.revokeObjectURL, 60_000, anchor.href)
}

function snippet(address, key, title) {
  const frame = document.createElement("iframe")
  frame.setAttribute("src", `${address}${address.includes("?") ? "&" : "?"}chart=${key}&embed=true`)
  frame.title = title
  frame.width = "100%"
  frame.height = Math.ceil(frameOf(key)?.offsetHeight ?? 400) + EMBED_ROOM
  frame.setAttribute("style", "border: 0")
  return frame.outerHTML
}

export default function ({ data, parentElement }) {
  const menu = parentElement.querySelector("select")
  const embed = parentElement.querySelector("textarea")
  const chosen = menu.value
  menu.replaceChildren(
    ...Object.entries(data.titles).map(([key, title]) => new Option(title, key, false, key === chosen)),
  )
  menu.onchange = () => (embed.value = snippet(data.address, menu.value, data.titles[menu.value]))
  menu.onchange()
  embed.onfocus = () => embed.select()
  const copy = parentElement.querySelector(".copy")
  copy.onblur = () => (copy.textContent = "Copy the snippet")
  copy.onclick = () => {
    embed.select()
    const isCopied = document.execCommand("copy") // the newer way needs HTTPS
    copy.focus()
    if (isCopied) copy.textContent = "Copied"
  }
  for (const button of parentElement.querySelectorAll("[data-format]")) {
    button.onclick = () =>
      save(menu.value, data.titles[menu.value], `${data.name}_${menu.value}`, button.dataset.format)
  }
}
