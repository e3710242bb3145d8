from verse import HAFEZ

from poetstudio.compose.composer import Composer
from poetstudio.compose.offers import mixed_offers, task_at
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.withdrawing import only_while


def test_a_withdrawn_search_ends_before_its_next_line_and_harms_no_later_one(scanner):
    composer, offers = Composer(scanner), []

    def search():
        return mixed_offers(*task_at(composer, HAFEZ[:3], 3, SuggestionOptions()))

    with only_while(lambda: not offers):
        for offer in search():
            offers.append(offer)
    assert {offer.kind for offer in offers} == {"words"}
    assert any(offer.kind == "lines" for offer in search())
