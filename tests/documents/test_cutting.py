import random

import pytest

from poetstudio.documents.cutting import cut_couplets, cut_poems, part_poems

SAQI = [
    "الا یا ایها الساقی ادر کاسا و ناولها",
    "که عشق آسان نمود اول ولی افتاد مشکل‌ها",
    "به بوی نافه‌ای کاخر صبا زان طره بگشاید",
    "ز تاب جعد مشکینش چه خون افتاد در دل‌ها",
    "مرا در منزل جانان چه امن عیش چون هر دم",
    "جرس فریاد می‌دارد که بربندید محمل‌ها",
    "به می سجاده رنگین کن گرت پیر مغان گوید",
    "که سالک بی‌خبر نبود ز راه و رسم منزل‌ها",
]
SALAH = [
    "صلاح کار کجا و من خراب کجا",
    "ببین تفاوت ره کز کجاست تا به کجا",
    "دلم ز صومعه بگرفت و خرقه سالوس",
    "کجاست دیر مغان و شراب ناب کجا",
    "چه نسبت است به رندی صلاح و تقوا را",
    "سماع وعظ کجا نغمه رباب کجا",
    "ز روی دوست دل دشمنان چه دریابد",
    "چراغ مرده کجا شمع آفتاب کجا",
]
BIYA = [  # in the meter of SAQI
    "بیا تا گل برافشانیم و می در ساغر اندازیم",
    "فلک را سقف بشکافیم و طرحی نو دراندازیم",
    "اگر غم لشکر انگیزد که خون عاشقان ریزد",
    "من و ساقی به هم تازیم و بنیادش براندازیم",
    "شراب ارغوانی را گلاب اندر قدح ریزیم",
    "نسیم عطرگردان را شکر در مجمر اندازیم",
    "چو در دست است رودی خوش بزن مطرب سرودی خوش",
    "که دست‌افشان غزل خوانیم و پاکوبان سر اندازیم",
]
NEY = [
    "بشنو این نی چون شکایت می‌کند",
    "از جدایی‌ها حکایت می‌کند",
    "کز نیستان تا مرا ببریده‌اند",
    "در نفیرم مرد و زن نالیده‌اند",
    "سینه خواهم شرحه شرحه از فراق",
    "تا بگویم شرح درد اشتیاق",
    "هر کسی کو دور ماند از اصل خویش",
    "باز جوید روزگار وصل خویش",
    "من به هر جمعیتی نالان شدم",
    "جفت بدحالان و خوش‌حالان شدم",
]
QUATRAINS = [
    "این کوزه چو من عاشق زاری بوده‌ست",
    "در بند سر زلف نگاری بوده‌ست",
    "این دسته که بر گردن او می‌بینی",
    "دستی‌ست که بر گردن یاری بوده‌ست",
    "این قافله عمر عجب می‌گذرد",
    "دریاب دمی که با طرب می‌گذرد",
    "ساقی غم فردای حریفان چه خوری",
    "پیش آر پیاله را که شب می‌گذرد",
]


def joined(lines):
    return [f"{first} {second}" for first, second in zip(lines[::2], lines[1::2], strict=True)]


@pytest.mark.parametrize("poem", [SAQI, SALAH, NEY, QUATRAINS, SAQI[2:4]])
def test_the_meter_finds_the_cut(scanner, poem):
    assert cut_couplets(joined(poem), scanner) == poem


def test_one_whole_couplet_among_hemistichs_is_cut(scanner):
    assert cut_couplets([*NEY[:4], *joined(NEY[4:6]), *NEY[6:]], scanner) == NEY


@pytest.mark.parametrize("poem", [SAQI, SALAH, BIYA, NEY, BIYA[-1:], QUATRAINS[:4]])
def test_a_sound_poem_is_left_alone(scanner, poem):
    assert list(cut_poems([poem], scanner)) == [poem]


def test_prose_is_left_alone(scanner):
    prose = ["دیروز برای خریدن کتاب به بازار رفتم ولی همه مغازه‌ها بسته بودند", "", "hello"]
    assert cut_couplets(prose, scanner) == prose


def test_a_change_of_meter_parts_poems_that_end_alike(scanner):
    assert list(cut_poems([joined(SAQI + SALAH + NEY)], scanner)) == [SAQI, SALAH, NEY]


def test_a_change_of_rhyme_parts_poems_in_one_meter(scanner):
    assert part_poems(SAQI + BIYA, scanner) == [SAQI, BIYA]


def test_quatrains_are_parted(scanner):
    assert part_poems(QUATRAINS, scanner) == [QUATRAINS[:4], QUATRAINS[4:]]


def test_stanzas_with_a_linking_couplet_stay_together(scanner):
    link = ["دل از من برد و روی از من نهان کرد آن بت دلبر", "نمی‌دانم چه خواهد شد ندارم چاره‌ای دیگر"]
    poem = SAQI + link + BIYA + link
    assert part_poems(poem, scanner) == [poem]


def test_a_broken_stretch_parts_nothing(scanner):
    broken = [line.split(maxsplit=2)[2] for line in NEY[4:]]
    poem = NEY[:4] + broken + NEY[:4]
    assert part_poems(poem, scanner) == [poem]


def test_an_ordinary_ghazal_needs_no_scanner():
    assert list(cut_poems([SALAH], None)) == [SALAH]


def test_no_word_is_lost_whatever_the_input(scanner):
    chance = random.Random(4)
    stock = [*SAQI, *NEY, *joined(SALAH), *QUATRAINS, "", "* * *", "abc", "و " * 40]
    for _ in range(40):
        lines = chance.choices(stock, k=chance.randrange(1, 24))
        cut = [line for poem in cut_poems([lines], scanner) for line in poem]
        assert " ".join(cut).split() == " ".join(lines).split()


def test_unrelated_lines_are_one_list_but_poems_after_them_are_still_parted(scanner):
    chance = random.Random(3)
    words = " ".join(NEY + BIYA + SALAH).split()
    jumble = [" ".join(chance.sample(words, 6)) for _ in range(320)]
    assert part_poems(jumble, scanner) == [jumble]
    parts = part_poems(jumble + (SAQI + SALAH + NEY) * 7, scanner)
    assert parts[-3:] == [SAQI, SALAH, NEY]
