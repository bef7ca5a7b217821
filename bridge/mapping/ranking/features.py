"""The evidence for and against each candidate of a column, as numbers from about 0 to 1.

A `Feature` is an array over a whole batch of tables. `data/networks.json` has the weights of each
field, by its name.
"""

from typing import NamedTuple, TypeAlias

from ..runs import Array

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


class CandidateFeatures(NamedTuple):
    """What the heading's parts, its senses and its values say of one term."""

    leaf_vote: float
    """For a related thing's term, the vote for the term alone."""
    tail_share: float
    front_share: float
    heading_names_link: float
    anchored_sense: float
    behind_best_fit: float
    another_is_spelt_so: float
    word_suits_range: float
    unit_suits_range: float
    values_usual: float
    """How much likelier this kind of value is under the term than under any."""
    values_known: float
    values_suggest: float
    values_suit_range: float
    values_defy_range: float


class HeadingFeatures(NamedTuple):
    """What a column and the vocabulary are like, whatever the term."""

    well_known: float
    """It has so many precedents of its own that no others were looked for."""
    tail_none: float
    last_level_alone: float
    tail_length: float
    front_length: float
    heading_starts_with_link: float
    best_fit: float
    has_values: float
    values_numeric: float
    values_flags: float
    values_names: float
    values_text: float
    values_repeat: float
    is_japanese: float
    label_words: float
    label_senses: float
    short_label: float
    dublin_core: float
    own_vocabulary: float
    named_by_precedents: float
    vocabulary_size: float


class PrecedentFeatures(NamedTuple):
    """What the nearest precedents say of each candidate, whatever the table."""

    nearest: Feature
    """The likeness of the nearest precedent for the term."""
    behind_nearest: Feature
    vote: Feature
    exact_share: Feature
    """Its share of the precedents with this very heading."""
    exact_count: Feature
    spelling: Feature
    meaning: Feature
    precedent_covers_label: Feature
    label_covers_precedent: Feature
    same_head: Feature
    directness: Feature
    loose_vote: Feature
    none_vote: Feature
    nearest_none: Feature
    vote_with_like_values: Feature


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
    *CandidateFeatures._fields,
    *HeadingFeatures._fields,
    *PrecedentFeatures._fields,
    *TableFeatures._fields,
)
COLUMN_FEATURE = {name: place for place, name in enumerate(COLUMN_FEATURES)}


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
