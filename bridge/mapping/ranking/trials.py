"""A batch of tables laid out flat, with each column tried under each guess at its rows' class."""

from collections.abc import Sequence

import numpy as np

from ..context.table import TableContext
from ..runs import Runs
from .row_classes import RowClass


class Trials:
    """A trial is one column under one guess. They lie in order of table, column and guess."""

    def __init__(
        self, tables: Sequence[TableContext], guesses: Sequence[Sequence[RowClass]]
    ) -> None:
        self.tables = tables
        self.guesses = guesses
        self.columns = [column for table in tables for column in table.columns]
        self.table_columns = Runs([len(table.columns) for table in tables])
        self.table_guesses = Runs([*map(len, guesses)])
        self.column_trials, self.guess = self.table_guesses.taken(self.table_columns.owners)
        self.column = self.column_trials.owners
        """Like `guess`, it has the number of each trial's."""
        self.topics = np.array([guess.topic for each in guesses for guess in each], np.intp)
        """Each guess's."""
