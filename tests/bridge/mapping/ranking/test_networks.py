import pytest

from kakehashi.mapping.context.topic_evidence import TopicFeatures
from kakehashi.mapping.ranking.features import COLUMN_FEATURES, ClassFeatures
from kakehashi.mapping.ranking.network import Network, shipped_weights

FEATURES = {
    "topics": TopicFeatures._fields,
    "columns": COLUMN_FEATURES,
    "classes": ClassFeatures._fields,
}


@pytest.mark.parametrize("name", FEATURES)
def test_each_feature_has_its_own_weights_and_each_weight_a_feature(name):
    assert sorted(shipped_weights()[name]["features"]) == sorted(FEATURES[name])


def test_a_renamed_feature_is_refused():
    with pytest.raises(ValueError, match="renamed"):
        Network.of(shipped_weights()["columns"], ("renamed", *COLUMN_FEATURES[1:]))
