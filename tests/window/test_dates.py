from datetime import date

import pygame


def test_typing_stepping_and_picking(window):
    window.click("Dates")
    start, end = window.page.fields
    window.type("2/29/1900")
    assert "February 1900 has 28 days" in start.error
    window.keys("backspace")
    window.type("4")
    window.click("From: A day later")
    assert (start.day, start.editor.text) == (date(1904, 3, 1), "1 March 1904")
    window.click("From month", across=0.95, down=0.35)
    assert start.day == date(1904, 3, 13)
    window.keys("return", "down", "left")
    window.click("Swap the dates")
    assert end.day == date(1904, 3, 19)


def test_adding_working_days_with_holidays_and_copying(window, profile):
    window.click("Dates")
    window.type("23 Dec 2026")
    window.click("Holidays")
    window.type("Scotl")
    window.click("GB-SCT")
    window.click("Calculate", across=0.5)
    window.click("Amount")
    window.keys("a", mod=pygame.KMOD_CTRL)
    window.type("2 workdays")
    assert ("Tuesday 29 December 2026" in window.text, "Christmas Day" in window.text) == (
        True,
        True,
    )
    assert ("53" in window.text.split("\n"), profile.settings.date_holidays) == (True, ("GB-SCT",))
    window.click("Copy the result")
    assert window.stage.host.clipboard.paste() == "29 December 2026"


def test_the_quiz_shows_the_working_after_an_answer(window):
    window.click("Dates")
    window.click("Calculate", across=0.9)
    window.click("Quiz me")
    day = window.page.quiz.day
    window.click(f"{day:%A}")
    assert ("Right! That makes 1 of 1." in window.text, window.page.fields[0].day) == (True, day)
