from poetstudio.prosody.letter_readings import EZAFE
from poetstudio.trainers.scanner import ezafe
from poetstudio.trainers.scanner.examples import Example
from poetstudio.trainers.scanner.learner import labeller_for


def test_marked_lines_show_where_no_ezafe_stands():
    lines = [Example("دلِ من را سخنِ دوست بسوزد امشب", ezafes_marked=True)] * 200
    on, before = ezafe.barred([*lines, Example("دل من")], {"سوزد"})
    assert {"را", "بسوزد"} <= on & before
    assert "دل" not in on
    assert not {"من", "دوست"} & before


def test_a_barred_ezafe_is_taught_against_unless_it_was_typed():
    labeller = labeller_for("fa")
    labeller.no_ezafe_before = {"کن"}

    def may_have_ezafe(text):
        return bool(labeller.label(Example(text)).hints[2, 1] & EZAFE)

    assert [may_have_ezafe(text) for text in ("نظر کن", "نظر من", "نظرِ کن")] == [False, True, True]
