"""Holidays of your own, from a list, a table or an iCalendar file."""
