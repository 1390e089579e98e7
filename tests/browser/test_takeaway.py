"""A chart can be saved with its title, or embedded alone."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from simcore.charts import style


def share_box(page, title):
    page.get_by_role("button", name="Share this view").click()
    page.get_by_label("Take a chart with you").select_option(label=title)
    return page.get_by_test_id("stPopoverBody")


def saved(page, box, kind):
    with page.expect_download() as download:
        box.get_by_role("button", name=f"Save as {kind}").click()
    return download.value


@pytest.mark.quick
def test_a_chart_saves_with_its_title(server, visit):
    page = visit(f"{server.url}/barons_wager")
    box = share_box(page, "Expected prize by turn")
    svg = saved(page, box, "SVG")
    texts = set(ElementTree.parse(svg.path()).getroot().itertext())
    assert svg.suggested_filename == "barons_wager_prize_by_turn.svg"
    assert {"Expected prize by turn", "Turn", "Price"} <= texts
    assert "Sides of the die: 4" in " ".join(texts)

    png = Image.open(saved(page, box, "PNG").path()).convert("RGB")
    colours = {"#{:02X}{:02X}{:02X}".format(*colour) for _, colour in png.getcolors(100_000)}
    assert style.EXACT_COLOUR in colours
    assert png.crop((0, 0, png.width, 80)).convert("L").getextrema()[0] < 100  # the title's ink


def test_the_snippet_embeds_one_chart_whole(server, visit):
    page = visit(f"{server.url}/barons_wager?turns=3")
    snippet = share_box(page, "Expected prize by turn").locator("textarea").input_value()
    page.route("**/post", lambda route: route.fulfill(body=snippet, content_type="text/html"))
    page.goto(f"{server.url}/post")
    inside = page.frame_locator("iframe")
    chart = inside.locator(".js-plotly-plot")
    expect(chart).to_have_count(1)
    expect(chart.locator(".scatterlayer .point")).to_have_count(3)
    expect(inside.get_by_role("slider")).to_have_count(0)
    way_back = inside.get_by_role("link", name="at Dice Puzzles")
    expect(way_back).to_have_attribute("href", f"{server.url}/barons_wager?turns=3")
    frame, link = page.locator("iframe").bounding_box(), way_back.bounding_box()
    assert link["y"] + link["height"] <= frame["y"] + frame["height"]


@pytest.mark.parametrize("width", [360, 800])
def test_an_embedded_diagram_is_whole_on_any_screen(server, visit, width):
    page = visit(f"{server.url}/barons_wager?tab=chain")
    title = page.locator(".st-key-picture_diagram strong").first.inner_text()
    snippet = share_box(page, title).locator("textarea").input_value()
    page.route("**/post", lambda route: route.fulfill(body=snippet, content_type="text/html"))
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{server.url}/post")
    inside = page.frame_locator("iframe")
    expect(inside.locator(".player p b")).to_be_visible()
    frame = page.locator("iframe").bounding_box()
    link = inside.get_by_role("link", name="at Dice Puzzles").bounding_box()
    assert link["y"] + link["height"] <= frame["y"] + frame["height"]
