"""The HTML report, as a browser shows it."""


def test_the_verdict_is_in_words(simulate, browser):
    simulate("--game", "slot", "--rounds", 1000, "--seed", 1, "--output", "report.html")
    browser.get((simulate.folder / "report.html").as_uri())
    assert browser.find_element("css selector", ".verdict").text.startswith("PASS")
