// Every edit that the visitor makes, in order, kept until the server says that it has heard it.

/**
 * @typedef {{id: number, control: string, value: unknown}} Edit
 * @typedef {{number: number, edits: Edit[]}} Message
 * @typedef {{message: number, heard: number}} Receipt
 */

/**
 * What the server gives each control of our own.
 * @template Value
 * @typedef {{control: string, value: Value, heard: number}} Linked
 */

export class Outbox {
  /** @type {Edit[]} */
  #edits = []
  #lastId = 0
  #sent = 0
  #answered = 0
  // The answers to earlier messages may have set a control back after the last one was sent.
  #needsCheck = false
  /** @type {(message: Message) => void} */
  deliver = () => {}

  get isSettled() {
    return this.#answered === this.#sent
  }

  /**
   * @param {string} control
   * @param {unknown} value
   */
  post(control, value) {
    this.#lastId = Math.max(this.#lastId + 1, Date.now()) // a session may outlast a reload
    this.#edits.push({ id: this.#lastId, control, value })
    if (!this.isSettled) this.checkAfterwards()
    this.send()
  }

  /** The page runs, and the server puts right any control that differs from the link. */
  send() {
    this.deliver({ number: ++this.#sent, edits: this.#edits })
  }

  checkAfterwards() {
    this.#needsCheck = true
  }

  discard() {
    this.#edits = []
  }

  /** @param {Receipt} receipt */
  receive({ message, heard }) {
    this.#edits = this.#edits.filter(edit => edit.id > heard)
    if (message !== this.#sent) return
    this.#answered = message
    if (this.#edits.length || this.#needsCheck) {
      this.#needsCheck = false
      this.send()
    }
  }

  /**
   * A control's newest edit, unless the server had heard it by the time that it drew the control.
   * @param {Linked<unknown>} linked
   */
  unheard({ control, heard }) {
    return this.#edits.findLast(edit => edit.control === control && edit.id > heard)
  }

  /**
   * Whether another control had an edit that the server had not heard when it drew this one.
   * @param {Linked<unknown>} linked
   */
  awaitsOthers({ control, heard }) {
    return this.#edits.some(edit => edit.control !== control && edit.id > heard)
  }

  /**
   * What a control should show.
   * @template Value
   * @param {Linked<Value>} linked
   * @returns {Value}
   */
  valueOf(linked) {
    return /** @type {Value} */ ((this.unheard(linked) ?? linked).value)
  }
}

export const outbox = new Outbox()
