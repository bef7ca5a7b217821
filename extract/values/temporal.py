"""A clean date, time or length of time."""


class Temporal(str):
    """Text in ISO 8601's form. Only a reader makes one, so no writer has to check it again."""

    __slots__ = ()

    @property
    def datatype(self) -> str:
        """The name of its XSD type, or "years" for a span such as 1868/1912."""
        if self[0] == "P":
            return "duration"
        if self[2] == ":":
            return "time"
        if "/" in self:
            return "years"
        return {4: "gYear", 7: "gYearMonth", 10: "date"}.get(len(self), "dateTime")
