"""Measure the pictures that are drawn in the browser."""

from playwright.sync_api import expect

_BOXES = """(picture, selector) => {
    const origin = picture.getBoundingClientRect()
    return [...picture.querySelectorAll(selector)].map(part => {
        const box = part.getBoundingClientRect()
        return {
            left: Math.round(box.left - origin.left), right: Math.round(box.right - origin.left),
            top: Math.round(box.top - origin.top), bottom: Math.round(box.bottom - origin.top),
        }
    })
}"""
_CLIPPED = """svg => {
    const edge = svg.getBoundingClientRect()
    return [...svg.querySelectorAll('text')].filter(text => {
        const box = text.getBoundingClientRect()
        return box.left < edge.left - 1 || box.right > edge.right + 1
            || box.top < edge.top - 2 || box.bottom > edge.bottom + 2
    }).map(text => text.textContent)
}"""


def picture(page, key):
    found = page.locator(f".st-key-picture_{key}")
    expect(found.locator(".player p b")).to_be_attached()
    return found


def layers(picture):
    """A drawing is one SVG, and a plotly figure is several."""
    return picture.locator("svg.drawing, svg.main-svg")


def boxes(picture, selector):
    return picture.evaluate(_BOXES, selector)


def clipped_texts(picture):
    return [text for svg in layers(picture).all() for text in svg.evaluate(_CLIPPED)]


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1
