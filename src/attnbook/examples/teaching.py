"""The timetable of one class, on the page for teachers."""

from attnbook.examples import Results, example


@example
def one_class() -> Results:
    """In minutes."""
    parts = {"review": 10, "lecture": 55, "figure": 10, "problem": 15}
    return Results(**parts, total=sum(parts.values()))
