"""Checks a student's Board, Grid or Date, in Python or Java, against the classic classes.

A program in `hosts/` runs the student's code and reports what it did. All else is decided here.
"""
