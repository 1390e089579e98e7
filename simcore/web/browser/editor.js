// The field for a program. Its text goes to the link on Solve, or when the field is left.
// Until then it is kept in the tab's storage, so that not even a reload loses it.

const UNSENT = "unsent program"
const HINT = matchMedia("(pointer: coarse)").matches
  ? ""
  : "Ctrl+Enter solves. Tab indents; Esc, then Tab, leaves."
const editors = new WeakMap()

// A frame in a blog may be refused storage.
function withStorage(use) {
  try {
    return use(sessionStorage)
  } catch {
    return null
  }
}

class Editor {
  #draft = new Draft()
  #linked = null // the link's program
  #sent = null
  #refusal = ""
  #root
  #field

  constructor(root) {
    this.#root = root
    this.#field = root.querySelector("textarea")
    indentWithKeys(this.#field)
    this.#field.oninput = () => this.#edited()
    this.#field.onblur = () => document.hasFocus() && this.#send()
    this.#field.onfocus = () => root.classList.add("is-opened")
    this.#field.onclick = () => root.classList.add("is-mending")
    this.#field.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#send()
    }
    root.querySelector("button").onclick = () => this.#send()
    addEventListener("programfault", () => root.isConnected && this.#showFault())
  }

  sync(component) {
    const { value, refusal } = component.data
    this.#draft.sync(component)
    // The answer to what was sent must not undo whatever has been typed since.
    if (value !== this.#linked && value !== this.#sent) this.#take(value)
    if (this.#draft.isHeard) this.#sent = null
    this.#linked = value
    this.#refusal = refusal || this.#refusal
    this.#keep()
    this.#draw()
  }

  #take(program) {
    const unsent = withStorage(storage => JSON.parse(storage.getItem(UNSENT)))
    const isResumed = this.#linked === null && unsent?.linked === program
    this.#field.value = isResumed ? unsent.text : program
    this.#refusal = ""
    this.#root.querySelector(".paper").scrollTo(0, 0)
  }

  // A text field changes the ends of lines, which is no edit.
  get #isEdited() {
    return this.#field.value !== this.#linked.replace(/\r\n?/g, "\n")
  }

  #edited() {
    this.#refusal = ""
    this.#keep()
    this.#draw()
  }

  #keep() {
    const unsent = JSON.stringify({ linked: this.#linked, text: this.#field.value })
    withStorage(storage => storage.setItem(UNSENT, unsent))
  }

  #send() {
    const text = this.#field.value
    if (text !== this.#sent && (this.#isEdited || this.#sent !== null)) {
      this.#sent = this.#draft.value = text
    }
  }

  #draw() {
    this.#root.classList.toggle("is-edited", this.#isEdited)
    this.#root.querySelector(".lines").replaceChildren(...this.#field.value.split("\n").map(coloured))
    const status = this.#isEdited ? `Not solved yet. ${HINT}` : HINT
    this.#root.querySelector('[role="status"]').textContent = this.#refusal || status
    this.#field.scrollTo(0, 0) // the paper scrolls instead, and takes the colours with it
    this.#markFault()
  }

  #markFault() {
    this.#root.querySelector(".is-faulty")?.classList.remove("is-faulty")
    const fault = window.programFault
    const isOfThisText = fault?.program === this.#linked && !this.#isEdited
    const line = isOfThisText && this.#root.querySelectorAll(".line")[fault.line - 1]
    if (line) {
      line.classList.add("is-faulty")
      line.dataset.reason = fault.reason
    }
    return line
  }

  #showFault() {
    this.#root.classList.remove("is-mending")
    const line = this.#markFault()
    if (line) this.#root.querySelector(".paper").scrollTo(0, line.offsetTop - 2 * line.offsetHeight)
  }
}

export default function (component) {
  const root = component.parentElement.querySelector(".editor")
  if (!editors.has(root)) editors.set(root, new Editor(root))
  editors.get(root).sync(component)
}
