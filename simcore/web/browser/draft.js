// A control's value: the link's, or the visitor's newer one until the server has heard of it.
class Draft {
  #stored
  #unheard = null
  #send

  constructor() {
    // Back gives up an edit. The keeper's imitation of it, after a cut, must not.
    addEventListener("popstate", ({ isTrusted }) => isTrusted && (this.#unheard = null))
  }

  // Call this first on every run. An edit that a cut connection lost is sent again.
  sync({ data, setTriggerValue }) {
    this.#stored = data.value
    this.#send = () => setTriggerValue("draft", this.#unheard)
    if (this.#unheard?.id === data.heard) this.#unheard = null
    if (this.#unheard) this.#send()
  }

  get isHeard() {
    return this.#unheard === null
  }

  get value() {
    return this.#unheard ? this.#unheard.value : this.#stored
  }

  set value(value) {
    this.#unheard = { id: String(Math.random()), value }
    this.#send()
  }
}

