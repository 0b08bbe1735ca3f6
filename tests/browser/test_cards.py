"""Cards and choices."""

from browser.page import Page


def test_a_round_waits_for_the_users_choice_and_names_the_best(browser, server):
    page = Page(browser, server, "?seed=2")
    page.choose("#play-game", "three-card-poker")
    for option, verdict, result in [(0, "play, which is best", "Pays 4 for a stake of 2."),
                                    (1, "fold; the best choice is play", "Pays 0 for a stake of 1.")]:
        page.click("#play-button")
        page.until(lambda: page.texts("#choice-buttons button") == ["play", "fold"])
        assert len(page.all(".playing-card")) == 3 and page.fits()
        page.all("#choice-buttons button")[option].click()
        page.until(lambda: result in page("#result").text)
        page.settle()
        assert len(page.all(".playing-card")) == (6 if option == 0 else 3)
        assert "Chooses " + verdict in page("#log").text
    assert page.cells("#figure-rows")[0][1] == "2"
