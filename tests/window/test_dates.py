from datetime import date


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
