// A download waits until the page has settled, since the tap itself may have sent a field's text.

import { hit } from "../dom.js"
import { outbox } from "../outbox.js"
import { SELECTORS } from "../streamlit.js"

let isWaiting = false

/** @param {MouseEvent} event */
function hold(event) {
  if (hit(event, SELECTORS.download) && !outbox.isSettled) {
    event.stopPropagation()
    isWaiting = true
  }
}

function release() {
  if (!isWaiting) return
  isWaiting = false
  const button = /** @type {HTMLElement | null} */ (document.querySelector(SELECTORS.download))
  button?.click()
}

export function holdDownloads() {
  addEventListener("click", hold, { capture: true })
  addEventListener("settled", release)
}
