"""Use report.html in headless Chromium, as its reader would."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    address = Path("report.html").resolve().as_uri()
    page.goto(address)

    table = page.locator("#transcript-table")
    ids = table.locator("tbody td:first-child")
    assert ids.count() == 12
    assert ids.first.inner_text() == "a'&amp;<img src=x onerror=hacked=1>"
    assert page.locator("#detail h3").inner_text().startswith(ids.first.inner_text())
    assert "hacked=1</script> wears" in page.locator(".words").inner_text()
    assert page.locator("#comparison-table tbody td").nth(1).inner_text() == "</script><b>"

    page.locator(".network g[data-node]", has_text="hat").hover()
    assert page.locator(".words .lit").all_inner_texts() == ["a hat", "The hat"]

    for _ in range(2):
        table.get_by_title("words", exact=True).click()
    assert ids.all_inner_texts()[:2] == ["t19", "t18"]
    ids.first.click()
    assert page.locator("#detail h3").inner_text().startswith("t19")
    assert page.locator("#detail svg").count() == 3
    table.get_by_role("button", name="Next").click()
    assert ids.count() == 8
    table.get_by_role("searchbox").fill("T12")
    assert ids.all_inner_texts() == ["t12"]

    assert page.evaluate("window.hacked") is None
    assert (requests, errors) == ([address], [])
