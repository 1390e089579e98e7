// Two ways of finding an element that say what kind it is.

/**
 * A part that a component's markup is known to have.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {Kind}
 */
export const part = (root, selector) => /** @type {Kind} */ (root.querySelector(selector))

/**
 * The element around an event's target that matches, if there is one.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const hit = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null)
