// Tells the editor which line is at fault. That may be found long after the editor was drawn.

function announce(fault) {
  window.programFault = fault
  dispatchEvent(new Event("programfault"))
}

export default function ({ data }) {
  announce(data)
  return () => window.programFault === data && announce(null)
}
