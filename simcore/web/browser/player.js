// Plays a scene, step by step. A scene's script ends with `export default player(draw)`.
//
// `draw({ scene, palette, step, last, width, hasAdvanced, choice, choose })` returns
// `{ height, parts, words }`, and a `place` to say instead of "Turn 3 of 16". It is drawn afresh at
// its real width, so its text never shrinks.
// The link hears of a step only once the player rests, so a whole replay is one entry of history.

const REST_MILLISECONDS = 400
const SKIP = ".st-key-skip" // it sets the step itself, which a step sent from here would undo
const CONTROLS = "a, button, input, label, summary, [role='tab'], [data-testid='stSlider']"

class Player {
  #draft = new Draft()
  #unsent = null // a step that the link has yet to be told
  #isPlaying = false
  #timer
  #drawn = {}
  #root
  #draw
  #data

  constructor(root, draw) {
    this.#root = root
    this.#draw = draw
    this.#part(".play").onclick = () => (this.#isPlaying ? this.#rest() : this.#play())
    this.#part(".back").onclick = () => this.#goTo(this.#step - 1)
    this.#part(".forward").onclick = () => this.#goTo(this.#step + 1)
    const scrubber = this.#part("input")
    scrubber.oninput = () => this.#hold(scrubber.valueAsNumber)
    scrubber.onchange = () => this.#goTo(scrubber.valueAsNumber)
    this.#watchPage()
  }

  sync(component) {
    if (component.data.value.view !== this.#data?.value.view) this.#drop()
    this.#data = component.data
    this.#draft.sync(component)
    this.#drawn.isStale = true
    this.#show()
  }

  #watchPage() {
    const ended = new AbortController()
    const listening = { signal: ended.signal, capture: true }
    // Whoever turns to another control, such as Share, should find this step in the link.
    const restIfLeft = ({ target }) => {
      const isElsewhere = target.closest?.(CONTROLS) && !this.#root.contains(target)
      if (isElsewhere && !target.closest(SKIP)) this.#rest()
    }
    addEventListener("click", ({ target }) => target.closest?.(SKIP) && this.#drop(), listening)
    addEventListener("pointerdown", restIfLeft, listening)
    addEventListener("focusin", restIfLeft, listening)
    addEventListener("popstate", () => this.#drop(), listening)
    const sizes = new ResizeObserver(() => {
      if (this.#root.isConnected) return requestAnimationFrame(() => this.#show())
      this.#drop()
      ended.abort()
      sizes.disconnect()
    })
    sizes.observe(this.#root)
  }

  #part(selector) {
    return this.#root.querySelector(selector)
  }

  get #linked() {
    return this.#draft.value.view === this.#data.value.view ? this.#draft.value : this.#data.value
  }

  get #step() {
    return this.#unsent ?? this.#linked.step
  }

  #hold(step, isPlaying = false) {
    clearTimeout(this.#timer)
    this.#isPlaying = isPlaying
    this.#unsent = Math.min(Math.max(step, 0), this.#data.last)
    this.#show()
  }

  #goTo(step) {
    this.#hold(step)
    this.#timer = setTimeout(() => this.#rest(), REST_MILLISECONDS)
  }

  #play() {
    const isRestarting = this.#step === this.#data.last && !this.#isPlaying
    this.#hold(isRestarting ? 0 : this.#step + 1, true)
    if (this.#step === this.#data.last) return this.#rest()
    this.#timer = setTimeout(() => this.#play(), this.#data.milliseconds)
  }

  #rest(choice = this.#linked.choice) {
    const step = this.#step
    this.#drop()
    if (step !== this.#linked.step || choice !== this.#linked.choice) {
      this.#draft.value = { ...this.#linked, step, choice }
    }
    this.#show()
  }

  #drop() {
    clearTimeout(this.#timer)
    this.#isPlaying = false
    this.#unsent = null
  }

  #show() {
    const { last, stepName, title, forward } = this.#data
    const name = (selector, text, isMain) => {
      const button = this.#part(selector)
      button.ariaLabel = button.lastChild.textContent = text
      button.classList.toggle("is-main", isMain)
    }
    name(".play", this.#isPlaying ? "Pause" : "Play", !forward)
    name(".forward", forward || "Step forward", Boolean(forward))
    this.#part(".back").ariaDisabled = this.#step === 0
    this.#part(".forward").ariaDisabled = this.#step === last
    this.#part("p").ariaLive = this.#isPlaying ? "off" : "polite"
    this.#root.ariaLabel = title
    Object.assign(this.#part("input"), { max: last, value: this.#step, ariaLabel: stepName })
    this.#redraw()
  }

  #redraw() {
    const { scene, palette, last, title, alt, stepName, value } = this.#data
    const [step, choice, width] = [this.#step, this.#linked.choice, this.#root.clientWidth]
    const before = this.#drawn
    // A run that changes nothing must not cut an animation short.
    const source = before.isStale ? JSON.stringify([value.view, scene]) : before.source
    this.#drawn = { step, choice, width, source }
    if (!width || Object.entries(this.#drawn).every(([key, now]) => before[key] === now)) return

    const hasAdvanced = source === before.source && step === before.step + 1
    const choose = chosen => this.#rest(chosen)
    const drawn = this.#draw({ scene, palette, step, last, width, hasAdvanced, choice, choose })
    const svg = this.#part("svg")
    const focused = svg.contains(document.activeElement) && document.activeElement.dataset.place
    svg.replaceChildren(shape("g", {}, drawn.parts))
    svg.setAttribute("height", drawn.height)
    svg.setAttribute("viewBox", `0 0 ${width} ${drawn.height}`)
    svg.setAttribute("role", svg.querySelector("[role='button']") ? "group" : "img")
    svg.ariaLabel = `${title}. ${alt}`
    if (focused) svg.querySelector(`[data-place="${focused}"]`)?.focus({ preventScroll: true })

    const place = drawn.place ?? `${stepName} ${grouped(step)} of ${grouped(last)}`
    const heading = Object.assign(document.createElement("b"), { textContent: `${place}.` })
    this.#part("p").replaceChildren(heading, ` ${drawn.words}`)
    this.#part("input").ariaValueText = place
  }
}

function player(draw) {
  const players = new WeakMap()
  return component => {
    const root = component.parentElement.querySelector(".player")
    if (!players.has(root)) players.set(root, new Player(root, draw))
    players.get(root).sync(component)
  }
}

