// Simulated games pile up in bars, under the exact chances.

const HEIGHT = 270
const LEGEND_HEIGHT = 28
const MOST_BRICKS = 50 // with so few games, each is a brick of its own
const MOST_WHISKERS = 80

// Each entry is its words, and a function that draws its sign around a point.
function legend(entries) {
  let left = 4
  return entries.filter(Boolean).map(([words, sign]) => {
    const x = left
    left += widthOf(words, 12) + 34
    return [sign(x + 8, 9), label(x + 21, 9, words, { "font-size": 12, "text-anchor": "start" })]
  })
}

function acrossAxis({ names, first, binWidth, measure, counts }, width) {
  const bins = counts[0].length
  const whole = { title: measure, low: -0.5, high: bins - 0.5 }
  if (names) {
    const room = (width - 64) / bins
    const isCrowded = names.some(name => /^\d+$/.test(name) && widthOf(name, 12) > room)
    const named = names.map((name, bin) => [bin, isCrowded ? name : shortened(name, room + 2)])
    return { ...whole, ticks: named.filter(([bin]) => !isCrowded || bin % 2 === 0) }
  }
  const [low, high] = [first - binWidth / 2, first + binWidth * (bins - 0.5)]
  const values = ticks(low, high - binWidth / 2, Math.max(3, width / 70), 1)
  return { ...whole, ticks: values.map(value => [(value - first) / binWidth, grouped(value)]) }
}

function drawFilling({ scene, palette, step, last, width }) {
  const { exact, names, colours, mean } = scene
  const [games, counts] = [scene.games[step], scene.counts[step]]
  const shares = counts.map(count => count / games)
  const whiskers = step === last && counts.length <= MOST_WHISKERS ? scene.intervals : []
  // The scale holds still once the bars are near the exact chances.
  const high = Math.min(1, 1.04 * Math.max(...shares, ...(exact ?? []), ...scene.intervals.map(([, top]) => top)))
  const chances = ticks(0, high, 6).map(chance => [chance, `${Number((100 * chance).toPrecision(6))}%`])
  const { x, y, grid } = axes(
    { top: LEGEND_HEIGHT, width, bottom: HEIGHT },
    acrossAxis(scene, width),
    { title: "Chance", low: 0, high, ticks: chances },
    palette.grey,
  )
  const half = (x(1) - x(0)) * (names ? 0.38 : counts.length <= MOST_WHISKERS ? 0.45 : 0.5)
  const binName = bin => names?.[bin] ?? grouped(scene.first + scene.binWidth * bin)
  const simulated = { fill: colours ? palette.grey : palette.simulated, "fill-opacity": 0.5 }
  const dashed = { "stroke-width": 2, "stroke-dasharray": "6 5" }

  const bars = counts.map((count, bin) => {
    const bricks = games <= MOST_BRICKS ? count : 1
    const tall = (y(0) - y(shares[bin])) / bricks
    const height = games <= MOST_BRICKS ? Math.max(tall - 1, 1) : tall
    const look = { x: x(bin) - half, width: 2 * half, height, ...simulated, ...(colours && { fill: colours[bin] }) }
    const truth = exact ? `, and the exact chance is ${percent(exact[bin], 2)}` : ""
    return shape(
      "g",
      { class: "bar", "data-games": count },
      shape("title", {}, `${binName(bin)}: ${grouped(count)} of ${counted(games, "game")}${truth}`),
      shape("rect", { x: x(bin) - half, y: y(high), width: 2 * half, height: y(0) - y(high), fill: "white", opacity: 0 }),
      range(bricks).map(brick => shape("rect", { ...look, y: y(0) - tall * (brick + 1) })),
    )
  })
  const exactLine = { fill: "none", stroke: palette.exact, "stroke-width": 2 }
  const curve = scene.isOrdered
    ? exact && [
        shape("polyline", { ...exactLine, points: exact.map((chance, bin) => [x(bin), y(chance)]).join(" ") }),
        exact.length <= MOST_WHISKERS &&
          exact.map((chance, bin) => shape("circle", { cx: x(bin), cy: y(chance), r: 2.5, fill: palette.exact })),
      ]
    : exact?.map((chance, bin) => segment(x(bin) - half, y(chance), x(bin) + half, y(chance), palette.exact, { "stroke-width": 3 }))
  const meanAt = mean && x((mean.value - scene.first) / scene.binWidth)

  const gap = exact && Math.max(...shares.map((share, bin) => Math.abs(share - exact[bin])))
  const points = counted(Math.ceil(1000 * gap - 1e-9) / 10, "point")
  const nearness = exact ? `No bar is more than ${points} from its exact chance.` : ""
  return {
    height: HEIGHT,
    place: counted(games, "game"),
    words: step === last && last ? `${nearness} Play to watch them pile up.` : nearness,
    parts: [
      grid,
      bars,
      shape(
        "g",
        { "pointer-events": "none" },
        whiskers.map(([low, top], bin) => segment(x(bin), y(low), x(bin), y(top), palette.grey, { "stroke-width": 1.5 })),
        mean && segment(meanAt, y(0), meanAt, y(high), palette.grey, dashed),
        curve,
      ),
      legend([
        exact && ["Exact", (x, y) => segment(x - 8, y, x + 8, y, palette.exact, { "stroke-width": 2.5 })],
        [counted(games, "game"), (x, y) => shape("rect", { x: x - 6, y: y - 6, width: 12, height: 12, ...simulated })],
        mean && [mean.text, (x, y) => segment(x - 8, y, x + 9, y, palette.grey, dashed)],
      ]),
    ],
  }
}

export default player(drawFilling)
