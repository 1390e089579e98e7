// Tells the editor which line is at fault. That may be found long after the editor was drawn.

/** @typedef {{program: string, line: number, reason: string}} Fault */

/** @type {Fault | null} */
export let fault = null

/** @param {Fault | null} found */
function announce(found) {
  fault = found
  dispatchEvent(new Event("programfault"))
}

/** @param {import("../streamlit.js").Component<Fault>} component */
export default function ({ data }) {
  announce(data)
  return () => fault === data && announce(null)
}
