"""Whether what a page shows can be read and pressed on a phone."""

from tests.support.host import eventually

SCREENS = [(320, 568), (568, 320), (750, 340), (390, 750)]

FAULTS = """() => {
  const faults = [];
  const shows = (node) => node.checkVisibility({ visibilityProperty: true });
  const title = (node) => `${node.outerHTML.slice(0, 80)} in #${node.closest("[id]")?.id}`;
  const scrolls = (node) =>
    node && (getComputedStyle(node).overflowY === "auto" || scrolls(node.parentElement));
  for (const node of [...document.body.querySelectorAll("*")].filter(shows)) {
    const hasText = [...node.childNodes].some((child) => child.nodeName === "#text" && child.data.trim());
    const size = parseFloat(getComputedStyle(node).fontSize);
    if ((hasText || node.matches("input, select")) && size < 12) faults.push(`${size} px: ${title(node)}`);
    if (!node.matches("a, button, input, select, [data-button]")) continue;
    const { offsetWidth: width, offsetHeight: height } = node;
    if (Math.min(width, height) < 44) faults.push(`${width} by ${height}: ${title(node)}`);
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const isCutOff = left < 0 || right > innerWidth + 1 || top < 0 || bottom > innerHeight + 1;
    if (isCutOff && !scrolls(node.parentElement)) faults.push(`off the screen: ${title(node)}`);
  }
  return faults;
}"""


def faults_at(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    eventually(lambda: page.evaluate("[innerWidth, innerHeight]") == [width, height])
    page.evaluate("new Promise(requestAnimationFrame)")  # the HUD arranges itself
    return [f"at {width} by {height}, {fault}" for fault in page.evaluate(FAULTS)]


def expect_fit_for_a_phone(page, landmark):
    """No text under 12 px and no target under 44 px, either way up, in the state that shows `landmark`."""
    page.locator(landmark).first.wait_for()
    assert [fault for screen in SCREENS for fault in faults_at(page, *screen)] == []
    assert page.locator(landmark).first.is_visible(), "the state passed before it was measured"
