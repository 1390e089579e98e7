// What Streamlit leaves undone on a phone.

import { hit } from "../dom.js"
import { SELECTORS } from "../streamlit.js"

const DRAG_PIXELS = 6

/** @type {PointerEvent | null} */
let touchOnSlider = null

/** @param {Event} event */
function closeMenuAfterChoice(event) {
  if (hit(event, SELECTORS.menuLink)) {
    setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(SELECTORS.menuCloser))?.click())
  }
}

/** @param {Event} event */
function offerNumberPad(event) {
  const field = hit(event, '[class*="st-key-number_"][class*="_digits_"] input[type="text"]')
  if (field) field.inputMode = "numeric"
}

/**
 * A slider jumps to any finger that lands on it. So it hears of a touch only once that has proved
 * to be a tap or a sideways drag, and not a scroll.
 * @param {PointerEvent} event
 */
function holdTouch(event) {
  if (event.isTrusted && event.pointerType === "touch" && hit(event, SELECTORS.slider)) {
    event.stopPropagation()
    touchOnSlider = event
  }
}

function releaseTouch() {
  touchOnSlider?.target?.dispatchEvent(new PointerEvent("pointerdown", touchOnSlider))
  touchOnSlider = null
}

/** @param {PointerEvent} event */
function releaseIfDragged({ clientX, clientY }) {
  if (!touchOnSlider) return
  const across = Math.abs(clientX - touchOnSlider.clientX)
  const down = Math.abs(clientY - touchOnSlider.clientY)
  if (across > Math.max(down, DRAG_PIXELS)) releaseTouch()
}

/**
 * A chart would take a swipe for a zoom. A tap still reaches it, as a click.
 * @param {Event} event
 */
function leaveSwipeToPage(event) {
  if (hit(event, `${SELECTORS.slider}, .js-plotly-plot`)) event.stopPropagation()
}

export function suitTouchScreens() {
  const first = { capture: true }
  addEventListener("click", closeMenuAfterChoice)
  addEventListener("pointerdown", offerNumberPad, first)
  addEventListener("pointerdown", holdTouch, first)
  addEventListener("touchstart", leaveSwipeToPage, first)
  addEventListener("pointermove", releaseIfDragged, first)
  addEventListener("pointerup", releaseTouch, first)
  addEventListener("pointercancel", () => (touchOnSlider = null), first)
}
