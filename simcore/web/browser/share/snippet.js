// The HTML that embeds one picture in a blog.

import { heightAt } from "../player/canvas.js"

// The frame's width, and the room for the link back and for words that wrap.
const WIDE = { width: 600, room: 100 }
const PHONE = { width: 300, room: 190 }
const NARROWEST_WIDE_SCREEN = 700

/**
 * @param {HTMLElement} picture
 * @param {{width: number, room: number}} screen
 */
function heightOn(picture, { width, room }) {
  const drawing = picture.querySelector("svg.drawing")
  const growth = drawing ? heightAt(drawing, width) - drawing.clientHeight : 0
  return Math.ceil(picture.offsetHeight + growth + room)
}

/**
 * @param {HTMLElement} picture
 * @param {string} address
 * @param {string} key
 * @param {string} title
 */
export function snippet(picture, address, key, title) {
  const [wide, phone] = [heightOn(picture, WIDE), heightOn(picture, PHONE)]
  const frame = document.createElement("iframe")
  frame.setAttribute("src", `${address}${address.includes("?") ? "&" : "?"}chart=${key}&embed=true`)
  frame.title = title
  frame.width = "100%"
  frame.height = String(phone)
  // A style attribute has no media queries, so the screen's width picks one end of a clamp.
  const height = `clamp(${wide}px, (${NARROWEST_WIDE_SCREEN}px - 100vw) * 999, ${phone}px)`
  frame.setAttribute("style", `border: 0; height: ${height}`)
  return frame.outerHTML
}
