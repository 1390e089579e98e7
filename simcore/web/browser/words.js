// Numbers and lists as the pages write them.

/** @param {number} number */
export const grouped = number => number.toLocaleString("en-US").replace("-", "−")

/**
 * @param {number} count
 * @param {string} one
 */
export const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`

/** @param {string[]} items */
export const listing = items => new Intl.ListFormat("en-GB").format(items)

/**
 * A chance that is merely close to 0% or 100% is never shown as either.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`
  const points = (100 * chance).toFixed(1)
  if (Number(points) === 0) return "<0.1%"
  return Number(points) === 100 ? ">99.9%" : `${points}%`
}
