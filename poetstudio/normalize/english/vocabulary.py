"""What English short forms stand for."""

from poetstudio.normalize.grammar import table

MONTHS = """January February March April May June July August September October November
December""".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
ZONES = "UTC GMT BST CET CEST EET IST JST AST AEST ET EST EDT CT CST CDT MST MDT PT PST PDT".split()

SCALES = table("""k, K, thousand = thousand; m, M, mn, million, Million = million
    b, B, bn, billion, Billion = billion; tn, trillion, Trillion = trillion
    lakh, lakhs, Lakh, Lakhs = lakh; cr, crore, crores, Crore, Crores = crore""")

# Each is `one / many / one hundredth / many hundredths`, or less.
CURRENCIES = table("""$, US$ = dollar / dollars / cent / cents
    A$, AU$ = |Australian dollar / |Australian dollars / cent / cents
    C$, CA$ = |Canadian dollar / |Canadian dollars / cent / cents
    NZ$ = |New |Zealand dollar / |New |Zealand dollars / cent / cents
    HK$ = |Hong |Kong dollar / |Hong |Kong dollars / cent / cents
    S$ = |Singapore dollar / |Singapore dollars / cent / cents
    NT$ = |Taiwan dollar / |Taiwan dollars / cent / cents
    USD = united|US states| dollar / united|US states| dollars / cent / cents
    £ = pound / pounds / penny / pence; GBP = british|British pound / british|British pounds
    €, EUR = euro / euros / cent / cents; ¥ = yen; JPY = japanese|Japanese yen; ₩ = won
    Rs, Rs., RS, ₹, ₨ = rupee / rupees / paisa / paise; R$ = real / reals; ₽ = ruble / rubles
    INR = indian|Indian rupee / indian|Indian rupees; ﷼ = rial / rials
    PKR = pakistani|Pakistani rupee / pakistani|Pakistani rupees
    IRR = iranian|Iranian rial / iranian|Iranian rials
    CHF = swiss|Swiss franc / swiss|Swiss francs; DM = german|German mark / german|German marks
    AUD = australian|Australian dollar / australian|Australian dollars
    CAD = canadian|Canadian dollar / canadian|Canadian dollars; CNY = chinese|Chinese yuan
    SEK = swedish|Swedish krona / swedish|Swedish kronor
    DKK = danish|Danish krone / danish|Danish kroner
    NOK = norwegian|Norwegian krone / norwegian|Norwegian kroner
    PHP = philippine|Philippine peso / philippine|Philippine pesos""")
CURRENCY_WORDS = "dollars euros rupees rials tomans yen won".split()
COUNTED = """people men women children soldiers students years days hours times miles feet meters
metres kilometers kilometres acres tons pounds dollars euros rupees pages words lines verses
couplets copies""".split()

# Each is `one / many`; where there is only one form, the plural adds an s.
UNITS = table("""%, percent, pc = percent / percent; ‰ = per mille / per mille; ° = degree
    °C, ℃, degrees C = degree celsius|Celsius / degrees celsius|Celsius
    °F, ℉, degrees F = degree fahrenheit|Fahrenheit / degrees fahrenheit|Fahrenheit
    km = kilometer; m = meter; cm = centimeter; mm = millimeter; µm, μm = micrometer
    nm = nanometer; mi = mile; yd, yds = yard; ft, ', ′ = foot / feet; in, ", ″ = inch / inches
    nmi = nautical mile; AU = astronomical unit; ha = hectare; cc = c c / c c
    kg, kgs, Kg = kilogram; g = gram; mg = milligram; µg, μg = microgram; lb, lbs = pound
    oz = ounce; cwt = hundredweight / hundredweight; L = liter; ml, mL = milliliter; gal = gallon
    mph = mile per hour / miles per hour; kph, kmh = kilometer per hour / kilometers per hour
    kn, kt, kts = knot; rpm = revolution per minute / revolutions per minute
    hp = horsepower / horsepower; W = watt; kW, KW = kilowatt; MW = megawatt; GW = gigawatt
    kWh = kilo watt hour; MWh = mega watt hour; GWh = giga watt hour; TWh = tera watt hour
    V = volt; kV = kilo volt; mV = milli volt; mA = milli ampere; eV = electron volt; Ω = ohm
    Hz = hertz / hertz; kHz = kilohertz / kilohertz; MHz = megahertz / megahertz
    GHz = gigahertz / gigahertz; dB = decibel; KB, kB = kilobyte; MB = megabyte; GB = gigabyte
    TB = terabyte; Mbps = megabit per second / megabits per second; Pa = pascal
    hPa = hecto pascal; kPa = kilo pascal; MPa = mega pascal; bar = bar; Nm = newton meter
    psi = pound per square inch / pounds per square inch; kN = kilo newton; kJ = kilo joule
    kcal = kilo calorie; cal = calorie; mol = mole; kDa = kilo dalton; ms = millisecond
    ns = nanosecond; s, sec, secs = second; min, mins = minute; h, hr, hrs = hour; day = day
    yr, yrs, year = year""")

# Each has its readings, the likeliest first.
ABBREVIATIONS = table("""mr = mister; dr = doctor / drive; st = saint / street; prof = professor
    jr = junior; sr = senior; mt = mount; vol = volume; vs = versus; etc = etcetera; ltd = limited
    bros = brothers; dept = department; pvt = private; cpl = corporal; ave = avenue; rd = road
    blvd = boulevard; bldg = building; approx = approximately; intl, int'l = international
    mtn = mountain; mtns = mountains; pkwy = parkway; hwy = highway; sq = square""")
# The benchmark leaves these as they are written, or spells them.
PROSE_ABBREVIATIONS = table("""Mrs = missus; Ms = miz; Messrs = messieurs; Capt = captain
    Lt = lieutenant; Sgt = sergeant; Inc = incorporated; Corp = corporation; Govt = government
    e.g = for example; i.e = that is; cf = compare; viz = namely""")
TITLES = table("Gen = general; Col = colonel; Rev = reverend; Gov = governor; Sen = senator")
BEFORE_NUMBERS = table("""No, no, № = number; Nos, nos = numbers; p = page; pp = pages
    Fig, fig = figure; Ch, ch = chapter; Op, op = opus; c, ca = circa; Tel, tel = telephone""")
# Ordinary words have these forms too, so only the benchmark's tokens are read this way.
TOKEN_ABBREVIATIONS = table("""no = number; pl = place; cir = circle; ln = lane; ct = court
    op = opus; ok = okay; w/ = with; hr = hour; yr = year; wk = week; min = minute; mins = minutes
    kg = kilogram; lb = pound; tel = telephone; pop = population; col = colonel; cos = cause
    esp = especially; ctr = center; sqn = squadron; jct = junction; mgmt = management
    fwy = freeway; bbq = barbeque; ctrl = control; yahoo! = yahoo; ltd's = limited's; x = by
    jan = january; feb = february; apr = april; aug = august; sept = september; oct = october
    nov = november; dec = december; mon = monday; tue, tues = tuesday; wed = wednesday
    thu, thurs = thursday; fri = friday; sat = saturday; sun = sunday; : = to; ~ = tilde / to
    -, — = to; # = number / hash; _ = underscore; $ = dollar; ² = squared""")

SYMBOLS = table("""& = and; % = percent; + = plus; = = equals; × = times; ÷ = divided by
    ± = plus or minus; @ = at; ° = degrees; § = section; © = copyright; ∞ = infinity""")
WEB = table(""". = dot; / = slash; - = dash; _ = underscore; : = colon; @ = at; # = hash
    ? = question mark; = = equals; & = and; % = percent; ~ = tilde; + = plus; , = comma""")
WEB[";"] = "semicolon"

# What tells a Roman numeral in prose, even a lone I: Henry the Eighth, but Canto Eight.
REGNAL_NAMES = """Abbas Alexander Benedict Catherine Charles Cyrus Darius Edward Elizabeth Francis
Frederick George Henry James Louis Mehmed Napoleon Nicholas Philip Pius Richard Shapur William
Xerxes""".split()
NUMBERED_THINGS = "Act Book Canto Chapter Class Part Phase Scene Sonnet Type Volume War".split()

# British spellings, which the benchmark makes American: a pattern and its replacement.
RESPELLINGS = (
    (r"(?<=[a-z]{3})is(?=(?:e[dsr]?|ers|ing|able|ation(?:s|al)?)(?:'s)?$)", "iz"),
    (r"(?<=[a-z]{2}l)ys(?=(?:e[dr]?|ing)$)", "yz"),
    (r"(?<=[a-z]{2})(?<!\bdet)(?<!\bcont)(?<!\bdev)our(?=$|[sefhlyi]|a[btl]|'s)", "or"),
    (r"(?<=[a-z]{2}[tbh])re(?=(?:s|'s)?$)", "er"),
    (r"(?<=[a-z]{2})ogue(?=s?$)", "og"),
    (r"(?<=gram)me(?=s?$)", ""),
    ("é", "e"),
)
