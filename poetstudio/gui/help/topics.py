"""What the guide says, and the verse that shows it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from poetstudio.script.letters import Lang
from poetstudio.translation import tr

Picture = Literal["page", "taqti", "card"]


class Topic(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]  # rich text
    verse: str
    picture: Picture = "page"  # how the verse is shown


class _Verse(NamedTuple):
    sound: str
    broken: str
    out_of_rhyme: str
    begun: str
    marked: str
    other: str


_VERSE: dict[Lang, _Verse] = {
    "fa": _Verse(
        sound="توانا بود هر که دانا بود\nز دانش دل پیر برنا بود",
        broken="یوسف گم‌گشته بازآید به کنعان غم مخور\nکلبهٔ احزان شود شبی گلستان غم مخور",
        out_of_rhyme=(
            "یوسف گم‌گشته بازآید به کنعان غم مخور\nکلبهٔ احزان شود روزی گلستان غم مخور\n"
            "ای دل غمدیده حالت به شود دل بد مکن\nوین سر شوریده بازآید به منزل غم مخور"
        ),
        begun="یوسف گم‌گشته بازآید به کنعان غم مخور\nکلبهٔ احزان شود",
        marked="دوش دیدم که ملائک در میخانه زدند\nگِل آدم بسرشتند و به پیمانه زدند",
        other=(
            "می‌تراود مهتاب\nمی‌درخشد شب‌تاب\nنیست یک دم شکند خواب به چشم کس و لیک\nغم این خفتهٔ چند"
        ),
    ),
    "ur": _Verse(
        sound="دل ناداں تجھے ہوا کیا ہے\nآخر اس درد کی دوا کیا ہے",
        broken="دل ناداں تجھے ہوا کیا ہے\nآخر اس بیماری کی دوا کیا ہے",
        out_of_rhyme=(
            "ہستی اپنی حباب کی سی ہے\nیہ نمائش سراب کی سی ہے\n"
            "میر ان نیم باز آنکھوں میں\nساری مستی بہار کی سی ہے"
        ),
        begun="ہزاروں خواہشیں ایسی کہ ہر خواہش پہ دم نکلے\nبہت نکلے مرے ارمان",
        marked="محبت میں نہیں ہے فرق جینے اور مرنے کا\nاُسی کو دیکھ کر جیتے ہیں جس کافر پہ دم نکلے",
        other="दिल-ए-नादाँ तुझे हुआ क्या है\nआख़िर इस दर्द की दवा क्या है",
    ),
}


def topics(lang: Lang, way: Callable[[str], str]) -> tuple[Topic, ...]:
    """`way` tells how to reach the menu item that has a text."""
    verse = _VERSE[lang]
    return (
        Topic(
            tr("Writing"),
            (
                tr(
                    "Write one hemistich to a line. As you type, its vowels appear in colour, and"
                    " its meter is named in the margin. Your own text is not changed."
                ),
                tr(
                    "Under each syllable is its weight: a cup for a short one, and a dash for a"
                    " long one. The marks of one foot share a frame."
                ),
                tr("Two blank lines begin a new poem."),
            ),
            verse.sound,
        ),
        Topic(
            tr("When the meter breaks"),
            (
                tr(
                    "One word of this couplet has been changed. A red zigzag shows where the"
                    " meter breaks, and the margin says why."
                ),
                tr(
                    "Put the caret in such a line and open {} for ways to mend it.",
                    way(tr("Su&ggestions")),
                ),
                tr(
                    "Dots under a word are a milder warning: the line scans only by a rare"
                    " licence. {} explains each licence.",
                    way(tr("The Poet's &Licences")),
                ),
            ),
            verse.broken,
        ),
        Topic(
            tr("Taqti and meter"),
            (
                tr(
                    "The panel beside the page gives the taqti of the line at the caret: it is"
                    " spelled as it sounds, and cut into feet. {} shows or hides the panel.",
                    way(tr("&Inspector")),
                ),
                tr(
                    "A poem's lines decide its meter together. To write in a meter of your"
                    " choice, pick it in {}.",
                    way(tr("Choose the &Meter…")),
                ),
            ),
            verse.sound,
            picture="taqti",
        ),
        Topic(
            tr("Qafia and radif"),
            (
                tr("The <b>qafia</b> has a full wash behind it, the <b>radif</b> a low band."),
                tr(
                    "In the last line here, the poet's rhyme word has been changed. The line"
                    " still scans, but a dashed box shows that it does not rhyme."
                ),
            ),
            verse.out_of_rhyme,
        ),
        Topic(
            tr("Going on"),
            (
                tr("While a line is unfinished, pale marks show the beats that it still needs."),
                tr("{} lists words by their meaning, rhyme and weight.", way(tr("&Find a Word"))),
                tr(
                    "{} offers ways to finish the line. They scan and rhyme, but seldom make good"
                    " sense, so take from them only what serves you.",
                    way(tr("Su&ggestions")),
                ),
            ),
            verse.begun,
        ),
        Topic(
            tr("When a word is misread"),
            (
                tr(
                    "The program can misread a word, above all one that is said in two ways. Type"
                    " the vowel yourself, as in the second line here, and it is obeyed. Your own"
                    " marks have the colour of the text."
                ),
                tr(
                    "Or choose {}. It sets the reading for this one place, or for always.",
                    way(tr("Read T&his Word As…")),
                ),
            ),
            verse.marked,
        ),
        Topic(
            tr("Other kinds of verse"),
            (
                tr(
                    "Free verse is scanned by the foot that it repeats, so its lines may have any"
                    " length. Songs in spoken Persian are read too."
                ),
                tr(
                    "Urdu may also be written in Devanagari or Roman letters. {} gives the poem"
                    " in any of the three.",
                    way(tr("Show in Another &Script…")),
                ),
            ),
            verse.other,
        ),
        Topic(
            tr("Keeping and sharing"),
            (
                tr(
                    "All that you write is kept as you type, on your own computer. {} lists it,"
                    " and {} brings back what a poem said before.",
                    way(tr("Your Poe&ms")),
                    way(tr("Earlier &Versions…")),
                ),
                tr(
                    "{} sets your verse as a divan has it. {} makes a picture like this one, to"
                    " send in a message.",
                    way(tr("&Print, PDF or Word…")),
                    way(tr("Share as a Pic&ture…")),
                ),
                tr(
                    "To read and study other poets, open {}. You can fill it from your own files,"
                    " or from Ganjoor.",
                    way(tr("&Browse and Search")),
                ),
            ),
            verse.sound,
            picture="card",
        ),
    )
