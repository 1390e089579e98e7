// A distance race: each racer's newest roll, above lines that grow turn by turn.

const HEIGHT = 300
const ROLL_LINE = 40
const NARROWEST_ROLL = 108

function drawRace({ scene, palette, step, last, width, hasAdvanced }) {
  const { names, colours, distances } = scene
  const columns = Math.min(names.length, Math.floor(width / NARROWEST_ROLL))
  const top = ROLL_LINE * Math.ceil(names.length / columns) + 8
  const rolled = distances.map(path => path[step] - path[step - 1])
  const rolls = names.map((name, racer) => {
    const [x, y] = [(width / columns) * (racer % columns), ROLL_LINE * (Math.floor(racer / columns) + 0.5)]
    const look = { ink: palette.ink, edge: colours[racer], tumbles: hasAdvanced }
    const start = { "text-anchor": "start" }
    return [
      die(x + 17, y, 30, step ? grouped(rolled[racer]) : "?", look),
      label(x + 39, y - 8, shortened(name, width / columns - 42), start),
      label(x + 39, y + 8, grouped(distances[racer][step]), { ...start, class: "distance", "font-weight": 700 }),
    ]
  })

  const [low, high] = [Math.min(...distances.flat()), Math.max(1, ...distances.flat())]
  const numbered = values => values.map(value => [value, grouped(value)])
  const { x, y, grid } = axes(
    { top, width, bottom: HEIGHT },
    { title: "Turn", low: 0, high: last, ticks: numbered(ticks(0, last, 8, 1)) },
    { title: "Spaces moved", low, high, ticks: numbered(ticks(low, high, 6, 1)) },
    palette.grey,
  )
  const lines = distances.map((path, racer) => {
    const points = path.slice(0, step + 1).map((distance, turn) => [x(turn), y(distance)])
    return [
      shape("polyline", { points: points.join(" "), fill: "none", stroke: colours[racer], "stroke-width": 2 }),
      shape("circle", { cx: x(step), cy: y(path[step]), r: 4, fill: colours[racer] }),
    ]
  })
  const told = names.map((name, racer) => `${name} rolls ${grouped(rolled[racer])}`).join(", ")
  const words = step ? `${told}. ${step === last ? scene.ending : ""}` : "Everyone starts level."
  return { height: HEIGHT, parts: [grid, lines, rolls], words }
}

export default player(drawRace)
