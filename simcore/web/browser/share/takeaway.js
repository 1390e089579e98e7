// The share box: saves any picture on the page, or gives a snippet that embeds it alone.

import { part } from "../dom.js"
import { save } from "./saving.js"
import { snippet } from "./snippet.js"

/**
 * @typedef {object} View
 * @property {string} address
 * @property {string} name Of the page.
 * @property {Record<string, string>} titles Of each picture, by its key.
 * @property {string[]} settings
 */

/** @param {import("../streamlit.js").Component<View>} component */
export default function ({ data: { address, name, titles, settings }, parentElement }) {
  /** @type {HTMLSelectElement} */
  const menu = part(parentElement, "select")
  /** @type {HTMLTextAreaElement} */
  const embed = part(parentElement, "textarea")
  const copy = part(parentElement, ".copy")
  const frame = () => part(document, `.st-key-picture_${menu.value}`)
  const writeSnippet = () => (embed.value = snippet(frame(), address, menu.value, titles[menu.value]))

  const chosen = menu.value
  menu.replaceChildren(...Object.entries(titles).map(([key, title]) => new Option(title, key, false, key === chosen)))
  menu.onchange = writeSnippet
  if (frame()) writeSnippet()
  embed.onfocus = () => embed.select()
  copy.onblur = () => (copy.textContent = "Copy the snippet")
  copy.onclick = () => {
    embed.select()
    const isCopied = document.execCommand("copy") // the newer way needs HTTPS
    copy.focus()
    if (isCopied) copy.textContent = "Copied"
  }
  for (const format of ["png", "svg"]) {
    part(parentElement, `[data-format="${format}"]`).onclick = () =>
      save(frame(), titles[menu.value], settings, `${name}_${menu.value}.${format}`)
  }
}
