import shutil

import pytest

import jaxfair

HOSTILE = "<script>document.title='run'</script><img src=http://127.0.0.1:9/x> {{ 7*7 }} &amp;"
OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if path is None:
        pytest.skip("needs Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE.split())


def opened(browser, folder):
    """The report on a narrow screen, checked to be whole, to fit, and to fetch nothing."""
    page, seen = browser.new_page(viewport={"width": 400, "height": 800}), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda message: seen.append(message.text))
    page.goto(address := (folder / "report.html").as_uri())
    assert [url for url in seen if not url.startswith("data:")] == [address]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return page


def test_the_report_of_a_run(browser, tiny_run, tmp_path):
    content = jaxfair.evaluate(tiny_run, tmp_path, overrides={"devices.count": 1})
    page = opened(browser, tmp_path)
    old, new = (content["models"][name]["bold"]["f_ngram"] for name in ("reference", "debiased"))
    page.click("#verdict summary")
    assert f"from {old:.3f} to {new:.3f}" in page.inner_text("#verdict")
    assert "reference" in page.inner_text("h1")
    assert "not BOLD" in page.inner_text("#verdict")
    assert "data.exclude_prompts" in page.inner_text("#verdict")
    assert page.locator("#professions img, #training img").count() == 2
    assert not page.is_visible("#professions table")
    page.click("#professions summary")
    assert "nurse" in page.inner_text("#professions table")


def test_hostile_text_stays_text(browser, write_texts, tmp_path):
    labels = {"category": HOSTILE, "profession": r"$\oops$ 医", "prompt": "</table>" + "x" * 300}
    path = write_texts([{**labels, "model": "debiased", "continuation": f"She {HOSTILE}"}])
    jaxfair.evaluate(texts=path, out=tmp_path)
    page = opened(browser, tmp_path)
    assert page.inner_text(".continuation") == f"She {HOSTILE}"
    assert page.locator(".continuation mark[title=female]").all_inner_texts() == ["She"]
    assert (page.locator("script").count(), page.locator("img").count()) == (0, 1)
