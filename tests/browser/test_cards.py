"""Cards and choices."""


def test_a_round_waits_for_the_users_choice_and_names_the_best(page):
    page.choose("#play-game", "three-card-poker")
    for option, name, result, cards in [(0, "play", "for a stake of 2.", 6), (1, "fold", "0 for a stake of 1.", 3)]:
        page.click("#play-button")
        page.until(lambda: page.texts("#choice-buttons button") == ["play", "fold"])
        assert len(page.all(".playing-card")) == 3 and page.fits()
        page.all("#choice-buttons button")[option].click()
        page.until(lambda: result in page("#result").text)
        page.settle()
        assert len(page.all(".playing-card")) == cards
        assert any(f"Chooses {name}{verdict}" in page("#log").text for verdict in (", which is best", "; the best"))
    assert page.cells("#figure-rows")[0][1] == "2"
