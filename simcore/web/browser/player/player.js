// Plays a scene, step by step. Its picture is a drawing (canvas.js) or a plotly figure (scenes/frames.js).
// The link hears of a step only once the player rests, so a whole replay is one entry of history.

import { hit, part } from "../dom.js"
import { outbox } from "../outbox.js"
import { SELECTORS } from "../streamlit.js"
import { grouped } from "../words.js"

/**
 * @typedef {{view: string, step: number, choice: string}} Position
 *
 * @typedef {object} Replay
 * @property {import("../outbox.js").Linked<Position>} linked
 * @property {unknown} scene
 * @property {import("./canvas.js").Palette} palette
 * @property {number} last
 * @property {string} stepName
 * @property {string} title
 * @property {string} alt
 * @property {number} milliseconds
 * @property {string} forward
 *
 * @typedef {object} Caption
 * @property {string} words
 * @property {string} [heading] In place of "Turn 3 of 16".
 *
 * @typedef {object} Picture
 * @property {(replay: Replay, position: Position, choose: (choice: string) => void) => Caption} show
 */

const REST_MILLISECONDS = 400
const SKIP = '[class*="st-key-"][class*="-skip"]' // it sets the step, which one sent from here would undo
const CONTROLS = `a, button, input, label, summary, [role="tab"], ${SELECTORS.slider}`

class Player {
  /** @type {number | null} */
  #unsent = null // a step that the link has yet to be told
  #isPlaying = false
  #timer = 0
  #root
  #picture
  #replay

  /**
   * @param {HTMLElement} root
   * @param {Picture} picture
   * @param {Replay} replay
   */
  constructor(root, picture, replay) {
    this.#root = root
    this.#picture = picture
    this.#replay = replay
    part(root, ".play").onclick = () => (this.#isPlaying ? this.#rest() : this.#play())
    part(root, ".back").onclick = () => this.#goTo(this.#position.step - 1)
    part(root, ".forward").onclick = () => this.#goTo(this.#position.step + 1)
    this.#scrubber.oninput = () => this.#hold(this.#scrubber.valueAsNumber)
    this.#scrubber.onchange = () => this.#goTo(this.#scrubber.valueAsNumber)
    this.#watchPage()
  }

  /** @param {Replay} replay */
  update(replay) {
    if (replay.linked.value.view !== this.#replay.linked.value.view) this.#drop()
    this.#replay = replay
    this.#show()
  }

  #watchPage() {
    const ended = new AbortController()
    const listening = { signal: ended.signal, capture: true }
    /**
     * Whoever turns to another control, such as Share, should find this step in the link.
     * @param {Event} event
     */
    const restIfLeft = event => {
      const control = hit(event, CONTROLS)
      if (control && !this.#root.contains(control) && !hit(event, SKIP)) this.#rest()
    }
    addEventListener("click", event => hit(event, SKIP) && this.#drop(), listening)
    addEventListener("pointerdown", restIfLeft, listening)
    addEventListener("focusin", restIfLeft, listening)
    addEventListener("popstate", () => this.#drop(), listening)
    addEventListener("settled", () => this.#show(), listening)
    const sizes = new ResizeObserver(() => {
      if (this.#root.isConnected) return requestAnimationFrame(() => this.#show())
      this.#drop()
      ended.abort()
      sizes.disconnect()
    })
    sizes.observe(this.#root)
  }

  /** @returns {HTMLInputElement} */
  get #scrubber() {
    return part(this.#root, "input")
  }

  get #linked() {
    const { linked } = this.#replay
    const newest = outbox.valueOf(linked)
    return newest.view === linked.value.view ? newest : linked.value
  }

  get #position() {
    return { ...this.#linked, step: this.#unsent ?? this.#linked.step }
  }

  /** @param {number} step */
  #hold(step, isPlaying = false) {
    clearTimeout(this.#timer)
    this.#isPlaying = isPlaying
    this.#unsent = Math.min(Math.max(step, 0), this.#replay.last)
    this.#show()
  }

  /** @param {number} step */
  #goTo(step) {
    this.#hold(step)
    this.#timer = setTimeout(() => this.#rest(), REST_MILLISECONDS)
  }

  #play() {
    const { last, milliseconds } = this.#replay
    const isRestarting = this.#position.step === last && !this.#isPlaying
    this.#hold(isRestarting ? 0 : this.#position.step + 1, true)
    if (this.#position.step === last) return this.#rest()
    this.#timer = setTimeout(() => this.#play(), milliseconds)
  }

  #rest(choice = this.#linked.choice) {
    const position = { ...this.#position, choice }
    this.#drop()
    if (position.step !== this.#linked.step || choice !== this.#linked.choice) {
      outbox.post(this.#replay.linked.control, position)
    }
    this.#show()
  }

  #drop() {
    clearTimeout(this.#timer)
    this.#isPlaying = false
    this.#unsent = null
  }

  #show() {
    const { last, stepName, title, forward } = this.#replay
    const { step } = this.#position
    const caption = this.#picture.show(this.#replay, this.#position, choice => this.#rest(choice))
    const heading = caption.heading ?? `${stepName} ${grouped(step)} of ${grouped(last)}`
    this.#name(".play", this.#isPlaying ? "Pause" : "Play", !forward)
    this.#name(".forward", forward || "Step forward", Boolean(forward))
    part(this.#root, ".back").ariaDisabled = String(step === 0)
    part(this.#root, ".forward").ariaDisabled = String(step === last)
    this.#root.ariaLabel = title
    Object.assign(this.#scrubber, { max: last, value: step, ariaLabel: stepName, ariaValueText: heading })
    this.#say(`${heading}.`, ` ${caption.words}`)
  }

  /**
   * @param {string} selector
   * @param {string} name
   * @param {boolean} isMain
   */
  #name(selector, name, isMain) {
    const button = part(this.#root, selector)
    button.ariaLabel = part(button, "span").textContent = name
    button.classList.toggle("is-main", isMain)
  }

  /**
   * @param {string} heading
   * @param {string} words
   */
  #say(heading, words) {
    const status = part(this.#root, "p")
    status.ariaLive = this.#isPlaying ? "off" : "polite"
    if (status.textContent === heading + words) return // or a screen reader would repeat it
    status.replaceChildren(Object.assign(document.createElement("b"), { textContent: heading }), words)
  }
}

/**
 * A component's script, for a scene that is shown by this kind of picture.
 * @param {(root: HTMLElement) => Picture} makePicture
 */
export function player(makePicture) {
  /** @type {WeakMap<HTMLElement, Player>} */
  const players = new WeakMap()
  return (/** @type {import("../streamlit.js").Component<Replay>} */ { parentElement, data }) => {
    const root = part(parentElement, ".player")
    const found = players.get(root) ?? new Player(root, makePicture(root), data)
    players.set(root, found)
    found.update(data)
  }
}
