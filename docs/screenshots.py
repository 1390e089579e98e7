"""`make screenshots`: redraw the README's pictures, and those on links' cards."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

from benchmarks import harness
from simcore.web.catalogue import BY_PATH
from simcore.web.http import previews

_IMAGES = Path(__file__).with_name("images")
_DESKTOP, _PHONE = (1280, 800), (390, 844)
_GAP = 24
_DESKTOP_LINKS = {"desktop": "left_center_right", "own_game": "your_game?program=pig&tab=best"}
_PHONE_LINKS = (
    "left_center_right?tab=position&die=boxed&position=5,0,2,1&pot=4&mover=3",
    "mario_party",
    "barons_wager",
)


def _shot(browser: Browser, url: str, size: tuple[int, int], dark: bool) -> Image.Image:
    width, height = size
    with browser.new_page(
        viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light"
    ) as page:
        page.goto(url)
        harness.settle(page)
        return Image.open(BytesIO(page.screenshot()))


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with harness.serve() as server, harness.chromium() as browser:
        for name, link in _DESKTOP_LINKS.items():
            desktop = _shot(browser, f"{server.url}/{link}", _DESKTOP, dark=False)
            desktop.save(_IMAGES / f"{name}.png", optimize=True)
        for path in ("", *BY_PATH):
            card = _shot(browser, f"{server.url}/{path}", previews.PICTURE_SIZE, dark=False)
            card.quantize().save(previews.PICTURES / f"{path or 'home'}.png", optimize=True)
        stride = _PHONE[0] + _GAP
        phones = Image.new("RGBA", (len(_PHONE_LINKS) * stride - _GAP, _PHONE[1]))
        for index, link in enumerate(_PHONE_LINKS):
            phone = _shot(browser, f"{server.url}/{link}", _PHONE, dark=True)
            phones.paste(phone, (index * stride, 0))
        phones.save(_IMAGES / "phones.png", optimize=True)


if __name__ == "__main__":
    main()
