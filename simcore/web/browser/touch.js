// Two things that Streamlit leaves undone on a phone.

function closeMenuAfterChoice({ target }) {
  if (target.closest?.('[data-testid="stSidebarNavLink"]')) {
    setTimeout(() => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click())
  }
}

function offerNumberPad({ target }) {
  if (target.matches?.('[class*="st-key-number_"][class*="_digits_"] input[type="text"]')) {
    target.inputMode = "numeric"
  }
}

addEventListener("click", closeMenuAfterChoice)
addEventListener("pointerdown", offerNumberPad, { capture: true })

