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


def test_blackjack_hides_the_hole_card_until_the_player_stands(page):
    page.choose("#play-game", "blackjack")
    # A blackjack ends its round with no choice.
    while not page.all("#choice-buttons button"):
        page.click("#play-button")
        page.until(lambda: page.all("#choice-buttons button") or "for a stake of" in page("#result").text)
        page.settle()
    assert page.texts("#choice-buttons button")[:3] == ["stand", "hit", "double"]
    assert len(page.all(".playing-card")) == 4 and len(page.all(".face-down")) == 1 and page.fits()
    page.all("#choice-buttons button")[0].click()
    page.until(lambda: "for a stake of 1." in page("#result").text)
    page.settle()
    assert not page.all(".face-down")


def test_video_poker_keeps_the_cards_that_are_held(page):
    def cards():
        return [card.get_attribute("aria-label") for card in page.all(".playing-card")]

    page.choose("#play-game", "video-poker")
    page.click("#play-button")
    page.until(lambda: len(page.all("#choice-buttons button")) == 6)
    dealt = cards()
    page.all(".playing-card")[0].click()
    page.all("#choice-buttons button")[3].click()
    assert page.fits()
    page.all("#choice-buttons button")[5].click()
    page.until(lambda: cards() != dealt)
    page.settle()
    assert [card for card in cards() if card in dealt] == [dealt[0], dealt[3]]
    assert "Chooses to hold" in page("#log").text
