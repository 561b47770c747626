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


def retype(window, name, text):
    window.click(name)
    window.keys("a", mod=pygame.KMOD_CTRL)
    window.type(text)


def test_the_order_is_asked_once_and_can_be_changed(window, profile):
    window.click("Dates")
    start, end = window.page.fields
    retype(window, "From", "01/02/2027")
    assert ("1 February 2027" in window.text, "2 January 2027" in window.text) == (True, True)
    assert window.page.answer().error
    window.click("From: Day first")
    retype(window, "To", "03/04/2027")
    assert (start.day, end.day) == (date(2027, 2, 1), date(2027, 4, 3))
    assert profile.settings.date_order == "dmy"
    window.click("Order", across=0.9)
    assert (start.day, profile.settings.date_order) == (date(2027, 1, 2), "mdy")


def test_the_two_dates_settle_each_other(window, profile):
    window.click("Dates")
    retype(window, "From", "01/02/2027")
    retype(window, "To", "25/02/2027")
    assert (window.page.answer().headline, profile.settings.date_order) == ("24 days", "")
    retype(window, "From", "01/13/2027")
    assert "day first but" in window.words


def test_an_age_needs_no_holidays_and_takes_the_saved_years(window, profile):
    profile.change(date_years_from=1950, date_holidays=("DE-BY",))
    window.click("Dates")
    retype(window, "From", "4 Jul 76")
    retype(window, "To", "3 Jul 26")
    details = dict(window.page.answer().details)
    assert (details["As an age"], details["At work"]) == ("49 whole years", "not known")
    assert "not in 1976" in window.words
