from tests.support.briefs import in_town, place


def test_a_last_entry_at_the_midnight_before_is_that_moment():
    brief = in_town([place("Bar", hours="18:00-01:00")])
    bar, frame = brief.catalog.find("Bar").model_copy(update={"last_entry_minutes": 60}), brief.frames[0]
    assert [window.last_entry for window in brief.openings(bar, frame)][:2] == [frame.at(0), frame.at(24 * 60)]
