"""What a visitor does and sees."""

from benchmarks.harness import settle, slider


def nudge(page, label, key="ArrowLeft"):
    """Move a slider one stop, by keyboard."""
    slider(page, label).press(key)
    page.wait_for_timeout(300)  # Streamlit waits to see whether more keys follow
    settle(page)


def click(page, role, name):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def words(page):
    return page.get_by_test_id("stMain").inner_text()


def shared_link(page):
    page.get_by_role("button", name="Share this view").click()
    link = page.get_by_test_id("stPopoverBody").locator("code").inner_text()
    page.keyboard.press("Escape")
    return link
