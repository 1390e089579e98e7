// All that the scripts know of Streamlit's insides. A browser test fails if any of it moves.

/**
 * What Streamlit gives a component's script, with `data` parsed.
 * @template Data
 * @typedef {object} Component
 * @property {Data} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

export const SELECTORS = {
  app: '[data-testid="stApp"]',
  slider: '[data-testid="stSlider"]',
  download: '[data-testid="stDownloadButton"] button',
  menuLink: '[data-testid="stSidebarNavLink"]',
  menuCloser: '[data-testid="stSidebarCollapseButton"] button',
}

// The methods by which a widget stores its value. A button's has none.
const SETTERS = ["setStringValue", "setStringArrayValue", "setBoolValue", "setStringTriggerValue"]
const WIDGET_ID = /^\$\$ID-\w+-(?<key>.*)$/

const app = () => /** @type {HTMLElement} */ (document.querySelector(SELECTORS.app))

export const backgroundColour = () => getComputedStyle(app()).backgroundColor
export const isRunning = () => app().dataset.testScriptState !== "notRunning"

/** @param {() => void} listener */
export function onReconnect(listener) {
  const observer = new MutationObserver(() => app().dataset.testConnectionState === "CONNECTED" && listener())
  observer.observe(app(), { attributeFilter: ["data-test-connection-state"] })
}

/**
 * Streamlit adds an entry to the history whenever the server changes the query. This lets some
 * changes take the place of the newest entry instead.
 * @param {(before: URLSearchParams, after: URLSearchParams) => boolean} replaces
 */
export function replaceHistoryWhen(replaces) {
  const push = history.pushState.bind(history)
  history.pushState = (state, unused, address) => {
    const { pathname, searchParams } = new URL(address ?? "", location.href)
    if (pathname === location.pathname && replaces(new URLSearchParams(location.search), searchParams)) {
      history.replaceState(state, unused, address)
    } else {
      push(state, unused, address)
    }
  }
}

/**
 * Streamlit sends the server every widget's value, and does not say which one the visitor changed.
 * Only its widget manager knows.
 * @param {HTMLElement} element Any that is inside a component.
 * @param {(key: string, value: unknown) => void} listener
 */
export function onWidgetEdit(element, listener) {
  const manager = widgetManager(element)
  /** @type {(id: string, value: unknown, source: {fromUser: boolean}) => void} */
  const report = (id, value, { fromUser }) => {
    const key = id.match(WIDGET_ID)?.groups?.key
    if (fromUser && key) listener(key, value)
  }
  for (const setter of SETTERS) after(manager, setter, report)
  after(manager, "setTriggerValue", (id, source) => report(id, true, source))
}

/**
 * @param {HTMLElement} element
 * @returns {Record<string, Function>}
 */
function widgetManager(element) {
  let fiber = Object.entries(element).find(([name]) => name.startsWith("__reactFiber"))?.[1]
  while (!fiber.memoizedProps?.widgetMgr) fiber = fiber.return
  return fiber.memoizedProps.widgetMgr
}

/**
 * @param {Record<string, Function>} owner
 * @param {string} method
 * @param {(...parameters: any[]) => void} listener
 */
function after(owner, method, listener) {
  const original = owner[method].bind(owner)
  owner[method] = (/** @type {unknown[]} */ ...parameters) => {
    const result = original(...parameters)
    listener(...parameters)
    return result
  }
}
