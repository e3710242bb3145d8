"""HTML as a browser shows it, without its menus. Its paragraphs and tables are read as Word's."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from poetstudio.documents.formats import word
from poetstudio.documents.formats.assembly import Paragraph, is_verse
from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.formats.markup import MAX_PART
from poetstudio.documents.formats.word_markup import BLANK, Styled, TableRow
from poetstudio.documents.poem import Poem, SideNote
from poetstudio.script.files import read_text
from poetstudio.script.letters import WORD
from poetstudio.translation import phrase, tr

MAX_DEPTH = 200

_MOST_UNCLOSED = 5000  # tags; the parser's time grows with their square
_VOID = "area base br col embed hr img input link meta param source track wbr".split()
_CLOSE_THEMSELVES = {*_VOID, *"p li dt dd tr td th option".split()}
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]{0,40})")
_EMPTY_TAG = re.compile(rf"<(?!(?:{'|'.join(_VOID)})\b)(\w{{1,40}})\b([^<>]{{0,1000}})/>")
_UNSHOWN = {*"head script style template noscript svg iframe object audio video rt".split()}
_AROUND = {*"nav footer aside button select textarea label dialog menu".split()}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_ANY_HEADING = ", ".join(sorted(_HEADINGS))
_STANZAS = {"p", "pre", "blockquote", "li", "dd", "table"}  # a browser leaves room around these
_POEMS = {"article", "section", "hr"}
_BLOCKS = {*_HEADINGS, *_STANZAS, *_POEMS}
_BLOCKS |= {*"div center main header figure figcaption ul ol dl dt caption tr td th".split()}
_HIDING = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_KEEPING_LINES = re.compile(r"white-space\s*:\s*(pre|break-spaces)", re.IGNORECASE)
_DIRECTION = re.compile(r"direction\s*:\s*(rtl|ltr)", re.IGNORECASE)
_SPACES = re.compile("[ \t\r\n\f]+")
_MARK = re.compile(r"\W{0,2}[\d*†]{1,4}\W{0,2}")  # of a footnote
_LONGEST_LINK = 24  # characters of a line that is only a menu's item
_NEAR = 20  # nodes before a mark, among which its word is looked for
_FEWEST_WORDS = 3  # of a hemistich


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    return word.poems_of(blocks_of(file, context, count(1)), context)


def blocks_of(file: File, context: ImportContext, tables: Iterator[int]) -> list[Styled | TableRow]:
    """`tables` gives each table a number of its own."""
    with file.open() as stream:
        text = read_text(stream, file.name, MAX_PART)
    text = _EMPTY_TAG.sub(r"<\1\2></\1>", text)  # as XHTML writes them; HTML would leave them open
    _check_nesting(text)
    tree = LexborHTMLParser(text)
    flow = _Flow(context, tables, _footnotes(tree))
    main = tree.css_first("main")
    if root := main if main and WORD.search(main.text()) else tree.body:
        flow.walk(root, 0)
    flow.end_line()
    return flow.blocks


def _check_nesting(text: str) -> None:
    unclosed: Counter[str] = Counter()
    total = 0
    for tag in _TAG.finditer(text):
        if (name := tag[2].lower()) not in _CLOSE_THEMSELVES and (unclosed[name] or not tag[1]):
            step = -1 if tag[1] else 1
            unclosed[name] += step
            if (total := total + step) > _MOST_UNCLOSED:
                raise FormatError(tr("nests elements more than {} deep.", MAX_DEPTH))


def _is_a_mark(link: LexborNode) -> bool:
    """A footnote's mark follows words. A number that begins its block numbers a verse or a poem."""
    if not _MARK.fullmatch(link.text().strip()):
        return False
    node: LexborNode | None = link
    for _ in range(_NEAR):
        if node is None or node.tag in _BLOCKS:
            break
        if (before := node.prev) and any(map(str.isalpha, before.text())):
            return before.tag not in _BLOCKS
        node = before or node.parent
    return False


def _may_be_a_note(node: LexborNode, mark: LexborNode) -> bool:
    """A table of contents links to a heading, or to an anchor that stands loose in the text."""
    around = mark.parent
    while around is not None and around.mem_id != node.mem_id:
        around = around.parent
    return around is None and node.css_first(_ANY_HEADING) is None


def _footnotes(tree: LexborHTMLParser) -> dict[str, str]:
    """By the address that their marks link to. They are taken out of the text."""
    links = filter(_is_a_mark, tree.css('a[href^="#"]'))
    places = {
        f"#{node.id or node.attributes.get('name')}": (at, node)
        for at, node in enumerate(tree.css("[id], a[name], a[href]"))
    }
    order = {node.mem_id: at for at, node in enumerate(tree.css("[id], a[name], a[href]"))}
    notes: dict[str, LexborNode] = {}
    for link in links:
        address = link.attributes["href"] or ""
        at, note = places.get(address, (-1, link))
        note = note.parent if note.tag == "a" and note.parent else note
        # One that points up is a note's own link back.
        if at > order[link.mem_id] and address not in notes and _may_be_a_note(note, link):
            notes[address] = note
    texts = {address: note.text().split() for address, note in notes.items()}
    for note in notes.values():
        note.attrs["hidden"] = "footnote"
    return {
        address: " ".join(words[bool(words and _MARK.fullmatch(words[0])) :]).rstrip("↩\ufe0e ")
        for address, words in texts.items()
    }


class _Flow:
    def __init__(
        self, context: ImportContext, tables: Iterator[int], notes: dict[str, str]
    ) -> None:
        self.blocks: list[Styled | TableRow] = []
        self._context, self._tables, self._notes = context, tables, notes
        self._pieces: list[str] = []
        self._side_notes: list[SideNote] = []
        self._inside: Counter[str] = Counter()
        self._is_link = True  # whether the line so far has no words outside links
        self._gap = 0  # blank lines that must come before the next one

    def walk(self, node: LexborNode, depth: int) -> None:
        tag = node.tag or ""
        if depth > MAX_DEPTH:
            raise FormatError(tr("nests elements more than {} deep.", MAX_DEPTH))
        if node.is_text_node:
            self._write(node.text_content or "")
        elif not node.is_element_node or self._is_left_out(node):
            return
        elif tag == "br":
            self.end_line(even_if_blank=True)
        elif tag == "a" and (note := self._notes.get(node.attributes.get("href") or "")):
            self._side_notes.append(SideNote(note, sum(map(len, self._pieces))))
        elif tag == "table" and (rows := self._rows(node, depth)):
            self.end_line()
            self.blocks += rows
        else:
            self._element(node, tag, depth)

    def _element(self, node: LexborNode, tag: str, depth: int) -> None:
        if tag in _BLOCKS:
            self.end_line()
        self._gap = max(self._gap, 2 * (tag in _POEMS))
        start, kind = len(self.blocks), _kind(node)
        self._inside[kind] += 1
        between = "\t" if _sets_two_halves(node) else ""
        for at, child in enumerate(node.iter(include_text=True)):
            self._pieces += [between] if at and between else []
            self.walk(child, depth + 1)
        if tag in _BLOCKS:
            self.end_line(even_if_blank=tag == "p" and "\u00a0" in "".join(self._pieces))
        self._inside[kind] -= 1
        is_stanza = tag in _STANZAS and sum(each is not BLANK for each in self.blocks[start:]) > 1
        self._gap = max(self._gap, is_stanza, 2 * (tag in _POEMS))

    def _is_left_out(self, node: LexborNode) -> bool:
        attributes = node.attributes
        if node.tag in _UNSHOWN or attributes.get("hidden") == "footnote":
            return True
        is_hidden = "hidden" in attributes or _HIDING.search(attributes.get("style") or "")
        if (is_hidden or node.tag in _AROUND) and WORD.search(node.text()):
            self._context.leave_out(phrase("hidden text") if is_hidden else phrase("menus"))
        return bool(is_hidden or node.tag in _AROUND)

    def _write(self, text: str) -> None:
        first, *rest = text.split("\n") if self._inside["pre"] else [text]
        if not self._inside["pre"]:
            first = _SPACES.sub(" ", first)
            first = first.lstrip(" ") if not self._pieces or self._pieces[-1][-1] == " " else first
        if first:
            self._pieces.append(first.replace("\u2003", "\t"))
            self._is_link &= bool(self._inside["link"]) or not any(map(str.isalpha, first))
        for line in rest:
            self.end_line(even_if_blank=True)
            self._write(line)

    def end_line(self, even_if_blank: bool = False) -> None:
        line = Paragraph("".join(self._pieces).rstrip(), tuple(self._side_notes))
        is_heading = bool(self._inside["heading"])
        is_menu = self._is_link and len(line.text) <= _LONGEST_LINK and not is_heading
        if is_menu and any(map(str.isalpha, line.text)) and not is_verse(line.text, self._context):
            self._context.leave_out(phrase("menus"))
        elif line.text or line.side_notes:
            blanks = sum(each is BLANK for each in self.blocks[-2:] if self.blocks[-1] is BLANK)
            self.blocks += [BLANK] * (self._gap - blanks)
            self.blocks.append(Styled("heading 1" if is_heading else "", [line]))
            self._gap = 0
        elif even_if_blank:
            self.blocks.append(BLANK)
        self._pieces, self._side_notes, self._is_link = [], [], True

    def _rows(self, table: LexborNode, depth: int) -> list[Styled | TableRow]:
        """Of a table that sets hemistichs side by side. None of one that only lays a page out."""
        if any(each.css_first("table") for each in table.iter()):
            return []
        number, from_the_right = next(self._tables), _runs_from_the_right(table)
        rows: list[Styled | TableRow] = []
        sides = couplets = 0
        for row in table.css("tr"):
            cells = [self._cell(cell, depth) for cell in row.iter() if cell.tag in ("td", "th")]
            sizes = [size for cell in cells if (size := sum(map(_has_words, cell)))]
            if row.css_first(_ANY_HEADING):
                if len(sizes) > 1:
                    return []
                rows += (block for cell in cells for block in cell)
                continue
            if len(sizes) > 1 and max(sizes) <= 2 * min(sizes):
                sides, couplets = sides + 1, couplets + max(sizes)
            elif max(sizes, default=0) > 2:
                sides -= 1
            rows.append(TableRow(number, from_the_right, False, cells))
        # Where each couplet has a table of its own, the rhyme must join them, as in any text.
        return rows if sides > 0 and couplets > 1 else []

    def _cell(self, cell: LexborNode, depth: int) -> list[Styled]:
        flow = _Flow(self._context, self._tables, self._notes)
        flow.walk(cell, depth + 2)
        return [block for block in flow.blocks if isinstance(block, Styled)]


def _has_words(block: Styled) -> bool:
    return bool(WORD.search(block.lines[0].text))


def _kind(node: LexborNode) -> str:
    """What it means for the text inside it."""
    if node.tag in _HEADINGS:
        return "heading"
    if node.tag == "pre" or _KEEPING_LINES.search(node.attributes.get("style") or ""):
        return "pre"
    return "link" if node.tag == "a" and "href" in node.attributes else ""


def _sets_two_halves(node: LexborNode) -> bool:
    """Whether it holds only two long spans, which nothing but a style sheet sets apart."""
    halves = list(islice(node.iter(include_text=True), 3))
    if len(halves) != 2 or any(n.tag != "span" or "class" not in n.attributes for n in halves):
        return False
    first, second = (half.text() for half in halves)
    is_glued = first == first.rstrip() and second == second.lstrip()
    return is_glued and min(len(first.split()), len(second.split())) >= _FEWEST_WORDS


def _runs_from_the_right(node: LexborNode | None) -> bool:
    while node is not None and node.is_element_node:
        styled = _DIRECTION.search(node.attributes.get("style") or "")
        if way := styled[1] if styled else node.attributes.get("dir"):
            return way.lower() == "rtl"
        node = node.parent
    return False
