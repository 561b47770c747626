"""Tables of dates, workbooks and calendars of holidays."""
