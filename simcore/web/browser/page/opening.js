// Mounted first on every page. It puts whatever the visitor does into the outbox.

import { outbox } from "../outbox.js"
import { isRunning, onReconnect, onWidgetEdit } from "../streamlit.js"
import { holdDownloads } from "./downloads.js"
import { suitTouchScreens } from "./touch.js"

let isListening = false
let missedBack = false
/** @type {HTMLInputElement | null} */
let unsentField = null

/**
 * @param {string} control
 * @param {unknown} value
 */
function post(control, value) {
  if (isRunning()) outbox.checkAfterwards()
  outbox.post(control, value)
}

/**
 * Back gives up the edits that are still on their way.
 * @param {PopStateEvent} event
 */
function postAddress({ isTrusted }) {
  if (!isTrusted) return
  missedBack = true
  outbox.discard()
  post(`${location.pathname.split("/").at(-1)}-address`, location.search.slice(1))
}

// Streamlit reconnects by itself, but draws nothing, and forgets a Back that fell in the cut.
function wake() {
  outbox.checkAfterwards()
  outbox.send()
  if (missedBack) dispatchEvent(new PopStateEvent("popstate"))
}

// A cut disables a field without sending its text. Leaving it again will send that.
function resumeTyping() {
  if (document.activeElement === document.body) unsentField?.focus({ preventScroll: true })
}

/** @param {HTMLElement} element */
function listen(element) {
  onWidgetEdit(element, post)
  onReconnect(wake)
  addEventListener("popstate", postAddress)
  addEventListener("input", ({ target }) => (unsentField = /** @type {HTMLInputElement} */ (target)))
  addEventListener("focusout", () => unsentField?.disabled || (unsentField = null))
  addEventListener("settled", () => {
    missedBack = false
    resumeTyping()
  })
  holdDownloads()
  suitTouchScreens()
  document.documentElement.toggleAttribute("data-has-outbox", true)
}

/** @param {import("../streamlit.js").Component<unknown>} component */
export default function ({ parentElement, setStateValue }) {
  outbox.deliver = message => {
    document.documentElement.toggleAttribute("data-awaits-server", true)
    setStateValue("outbox", message) // a state goes with every request, so none can displace it
  }
  if (!isListening) listen(parentElement)
  isListening = true
}
