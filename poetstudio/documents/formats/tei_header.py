"""Reading what a TEI file declares: its poet and book, its people, dates and witnesses."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from poetstudio.documents.formats.tei_markup import SCANNER, SPACES, XML, plain
from poetstudio.documents.poem import Witness


@dataclass
class Header:
    poet: str = ""
    book: str = ""
    names: dict[str, str] = field(default_factory=dict)  # of people and witnesses, by pointer
    dates: dict[str, str] = field(default_factory=dict)
    witnesses: dict[str, Witness] = field(default_factory=dict)  # by pointer
    groups: dict[str, list[str]] = field(default_factory=dict)  # a family's sigla, by its pointer
    unclaimed: list[Witness] = field(default_factory=list)  # the next poem takes them along

    def name(self, pointer: str) -> str:
        return self.names.get(pointer, pointer.rpartition("#")[2])

    def sigla(self, pointers: str) -> list[str]:
        found = (self.groups.get(own) or [self.name(own)] for own in pointers.split())
        return [siglum for sigla in found for siglum in sigla if siglum]

    def declare(self, part: Element) -> None:
        """Enters the witnesses that are listed anywhere in it."""
        taken = {witness.siglum for witness in self.witnesses.values()}
        for element in part.iter("witness"):
            witness = _witness(element, is_own := SCANNER in self.names)
            if witness.siglum in taken and not is_own:  # as `n` may be a rank or a group
                witness = witness._replace(siglum=element.get(XML + "id", ""))
            if witness.siglum.strip():
                pointer = f"#{element.get(XML + 'id', witness.siglum)}"
                self.names[pointer], self.witnesses[pointer] = witness.siglum, witness
                self.unclaimed.append(witness)
                taken.add(witness.siglum)
        for group in part.iter("listWit"):
            self.groups[_pointer(group)] = [self.name(_pointer(w)) for w in group.iter("witness")]


def read_header(element: Element) -> Header:
    identified = [(_pointer(e), e) for e in element.iter() if e.get(XML + "id")]
    header = Header(
        plain(element.find("fileDesc/titleStmt/author")),
        plain(element.find("fileDesc/titleStmt/title")),
        {pointer: plain(e) or pointer[1:] for pointer, e in identified if e.tag != "change"},
        {pointer: e.get("when", "") for pointer, e in identified if e.tag == "change"},
    )
    for pointer, source in identified:
        if source.tag in ("msDesc", "bibl", "biblStruct"):  # which `wit` may point to as well
            header.names[pointer] = pointer[1:]
    header.declare(element)
    return header


def _pointer(element: Element) -> str:
    return f"#{element.get(XML + 'id')}"


def _witness(element: Element, is_own: bool) -> Witness:
    siglum = element.find(".//*[@type='siglum']")
    date = next((own for own in element.iter() if own.tag in ("date", "origDate")), None)
    if is_own:  # an export of 0.1.0 has only the siglum, as its text
        name = plain(element if siglum is None else siglum)
        return Witness(name, plain(element.find("bibl")), plain(date))
    number = element.get("n", "")
    name = plain(siglum) or (not number.isdecimal() and number) or element.get(XML + "id", number)
    when = "" if date is None else plain(date) or date.get("when", "")
    for part in (siglum, date):
        if part is not None:
            part.text, part[:] = "", []
    description = SPACES.sub(" ", " ".join(element.itertext())).replace(" ,", ",")
    return Witness(name, description.strip(" ,:;،"), when)
