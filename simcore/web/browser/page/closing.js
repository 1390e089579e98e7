// Mounted last on every page. It tells the outbox what the run has heard.

import { outbox } from "../outbox.js"

/**
 * @typedef {object} Run
 * @property {import("../outbox.js").Receipt} receipt
 * @property {string} page
 * @property {string} tab The label of the one that the link names.
 */

const PAINT_MILLISECONDS = 100
const NEIGHBOUR_PIXELS = 60 // of the tab before, to show that the row scrolls

let lastPage = ""
let lastTab = ""
let reportedFrame = ""

/**
 * Streamlit opens the server's tab only when that changes, so it can miss a tap that Back undid.
 * @param {string} label
 */
function showTab(label) {
  const tabs = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[role="tab"]'))
  const tab = [...tabs].find(each => each.textContent === label)
  if (tab?.ariaSelected === "false") tab.click()
  if (label !== lastTab) tab?.parentElement?.scrollTo({ left: tab.offsetLeft - NEIGHBOUR_PIXELS })
  lastTab = label
}

/** @param {Run} run */
function close({ receipt, page, tab }) {
  // The page that was left may have written its own values into this one's address.
  if (page !== lastPage && !outbox.isSettled) outbox.checkAfterwards()
  lastPage = page
  outbox.receive(receipt)
  if (!outbox.isSettled) return
  document.documentElement.toggleAttribute("data-awaits-server", false)
  showTab(tab)
  dispatchEvent(new Event("settled"))
}

/** @param {import("../streamlit.js").Component<Run>} component */
export default function ({ data, setStateValue }) {
  setTimeout(close, PAINT_MILLISECONDS, data)

  // Community Cloud frames every app, under this path.
  const frame = location.origin + location.pathname.replace("/~/+/", "/")
  if (window !== top && frame !== reportedFrame) {
    reportedFrame = frame
    setStateValue("frame", frame)
  }
}
