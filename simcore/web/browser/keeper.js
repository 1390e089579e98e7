// Keeps the page whole across a cut connection, and a download true to the controls.
//
// Streamlit reconnects by itself, but draws nothing until the next action, and by then the session
// that knew what the action meant may be gone. So the page is run again as soon as it reconnects,
// and a button that is tapped meanwhile waits for that run.

const PAINT_MILLISECONDS = 100
const app = document.querySelector('[data-testid="stApp"]')

let askForRun // which also tells the server what every control shows
let drawnAt = location.href
let isWaking = false
let waitingButton = null
let releasedButton = null
let reportedFrame = null
let unsentField = null

const isConnected = () => app.dataset.testConnectionState === "CONNECTED"
const isDownload = button => button.closest('[data-testid="stDownloadButton"]') !== null
// By the time that long work shows its progress, the server knows the controls above it.
const showsProgress = () => document.querySelector('[data-testid="stProgress"]') !== null

function openTabIsEmpty() {
  const panel = document.querySelector('[role="tabpanel"]:not([inert], [hidden])')
  return panel !== null && panel.textContent === ""
}

function wake() {
  isWaking = true
  if (location.href === drawnAt) {
    askForRun()
  } else {
    dispatchEvent(new PopStateEvent("popstate")) // Back was pressed during the cut
  }
}

function holdTap(event) {
  const button = event.target.closest?.('[data-testid="stMain"] button')
  if (!button || button === releasedButton) return
  if (button.closest('[data-testid^="stBidiComponent"]')) return // those keep their own drafts
  // A download always waits, as the tap itself may have just sent a field's new text.
  if (isDownload(button) || (isWaking && !showsProgress())) {
    event.stopPropagation()
    waitingButton = button
    if (!isWaking) askForRun()
  }
}

function releaseTap() {
  releasedButton = waitingButton
  waitingButton = null
  releasedButton?.click()
  releasedButton = null
}

function afterRun(wasAsked) {
  isWaking = false
  // A cut disables a field without sending its text. Leaving it again will send that.
  if (document.activeElement === document.body) unsentField?.focus({ preventScroll: true })
  // An empty tab is one that was tapped without the server hearing of it.
  const isBehind = openTabIsEmpty() || (waitingButton !== null && isDownload(waitingButton))
  if (isBehind && !wasAsked) {
    askForRun()
  } else {
    releaseTap()
  }
}

new MutationObserver(() => isConnected() && wake()).observe(app, {
  attributeFilter: ["data-test-connection-state"],
})
addEventListener("click", holdTap, { capture: true })
addEventListener("input", ({ target }) => (unsentField = target))
addEventListener("focusout", ({ target }) => !target.disabled && (unsentField = null))

export default function ({ data, setStateValue, setTriggerValue }) {
  askForRun = () => setTriggerValue("ask", true)
  drawnAt = location.href
  setTimeout(afterRun, PAINT_MILLISECONDS, data.wasAsked)

  // Community Cloud frames every app, under this path.
  const frame = location.origin + location.pathname.replace("/~/+/", "/")
  if (window !== top && frame !== reportedFrame) {
    reportedFrame = frame
    setStateValue("frame", frame)
  }
}
