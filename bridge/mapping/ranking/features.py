"""The evidence for and against each candidate of a column, as numbers from about 0 to 1.

Each field is an array over the candidates, over the guesses at the rows' class and the candidates,
or one number for all. `data/networks.json` has a weight for each, by its name.
"""

from typing import NamedTuple, TypeAlias

from ..precedents.index import Array

Feature: TypeAlias = Array | float


class NameFeatures(NamedTuple):
    """How the heading matches one term's own name. They are all 0 for a term that it does not."""

    spelt_the_same: float = 0
    fit: float = 0
    perfect_fit: float = 0
    label_covered: float = 0
    name_covered: float = 0
    head_matched: float = 0
    partly_translated: float = 0
    rarity_matched: float = 0
    label_words_missed: float = 0
    name_words_missed: float = 0
    direction_differs: float = 0
    missed_words_in_comment: float = 0
    label_in_comment: float = 0
    odd_label: float = 0
    """The match is with a label that is at odds with the term's name."""


class TermFeatures(NamedTuple):
    """What one term is like, whatever the heading."""

    is_name: float
    is_related_thing: float
    used: float
    """How many precedents have it."""
    takes_only_strings: float
    in_hierarchy: float
    superseded: float
    extension: float
    breadth: float
    no_domain: float


class HeadingFeatures(NamedTuple):
    """What the heading, its precedents and its values say, whatever the table."""

    nearest: Feature
    """The likeness of the nearest precedent for the term."""
    behind_nearest: Feature
    vote: Feature
    exact_share: Feature
    """Its share of the precedents with this very heading."""
    exact_count: Feature
    well_known: Feature
    """It has so many precedents of its own that no others were looked for."""
    spelling: Feature
    meaning: Feature
    precedent_covers_label: Feature
    label_covers_precedent: Feature
    same_head: Feature
    directness: Feature
    loose_vote: Feature
    none_vote: Feature
    nearest_none: Feature
    leaf_vote: Feature
    """For a related thing's term, the vote for the term alone."""
    tail_share: Feature
    tail_none: Feature
    last_level_alone: Feature
    tail_length: Feature
    front_share: Feature
    front_length: Feature
    heading_names_link: Feature
    heading_starts_with_link: Feature
    anchored_sense: Feature
    behind_best_fit: Feature
    best_fit: Feature
    another_is_spelt_so: Feature
    word_suits_range: Feature
    unit_suits_range: Feature
    has_values: Feature
    values_usual: Feature
    """How much likelier this kind of value is under the term than under any."""
    values_known: Feature
    values_suggest: Feature
    vote_with_like_values: Feature
    values_suit_range: Feature
    values_defy_range: Feature
    values_numeric: Feature
    values_flags: Feature
    values_names: Feature
    values_text: Feature
    values_repeat: Feature
    is_japanese: Feature
    label_words: Feature
    label_senses: Feature
    short_label: Feature
    dublin_core: Feature
    own_vocabulary: Feature
    named_by_precedents: Feature
    vocabulary_size: Feature


class TableFeatures(NamedTuple):
    """What the rest of the table says, for each guess at the rows' class."""

    vote_in_class: Feature
    nearest_in_class: Feature
    behind_nearest_in_class: Feature
    exact_in_class: Feature
    none_vote_in_class: Feature
    nearest_none_in_class: Feature
    vote_in_like_tables: Feature
    nearest_in_like_table: Feature
    most_like_table: Feature
    used_in_class: Feature
    used_in_own_class: Feature
    domain_fits: Feature
    narrow_domain_fits: Feature
    rows_may_be_of_domain: Feature
    domain_differs: Feature
    class_unknown: Feature
    class_untold: Feature
    statistics: Feature
    heading_names_class: Feature
    heading_repeats_caption: Feature
    start_names_class: Feature
    unsaid_word_is_class: Feature
    unsaid_word_in_caption: Feature
    domain_in_caption: Feature
    siblings_share_domain: Feature
    sibling_claims: Feature
    """How strongly another column claims the term."""
    sibling_names_class: Feature
    link_has_column: Feature
    likeliest_names: Feature
    columns: Feature
    one_label: Feature
    has_caption: Feature
    earlier_claims: Feature
    first_names: Feature
    position: Feature


BY_ORDER = slice(-3, None)
"""The features that depend on the order of the columns. The class is chosen with them at 0."""

COLUMN_FEATURES = (
    *NameFeatures._fields,
    *TermFeatures._fields,
    *HeadingFeatures._fields,
    *TableFeatures._fields,
)


class ClassFeatures(NamedTuple):
    """The evidence for each guess at the rows' class, once the columns are read under it."""

    topic_chance: Feature
    topic_log_chance: Feature
    vocabulary_only: Feature
    """The vocabulary has the class, but the precedents have none so narrow."""
    has_class: Feature
    statistics: Feature
    caption_names_class: Feature
    caption_names_another: Feature
    heading_names_class: Feature
    columns_read: Feature
    """How many more columns get a term than under the other guesses."""
    share_read: Feature
    """The share of the columns that get a term."""
    has_name_column: Feature
    name_column: Feature
    names_class: Feature
    """Whether the name column's heading is a word for such things."""
    one_label: Feature
    domains_agree: Feature
    domains_differ: Feature
    best_topic_chance: Feature
    own_vocabulary: Feature
