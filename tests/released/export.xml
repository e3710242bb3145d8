<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc><titleStmt><title>Poems</title><respStmt><resp>scansion</resp><name xml:id="scanner">poetstudio 0.1.0 (26c9e9a5)</name></respStmt><respStmt><resp>annotation</resp><name xml:id="person1">editor</name></respStmt><respStmt><resp>annotation</resp><name xml:id="person2">colleague</name></respStmt><respStmt><resp>annotation</resp><name xml:id="person3">account</name></respStmt></titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><bibl>A Poet Studio corpus. Each poem names its own source.</bibl><listWit><witness xml:id="witness1">A</witness>
<witness xml:id="witness2">B</witness></listWit></sourceDesc></fileDesc>
<encodingDesc>
<metDecl type="met real" pattern="[u\-]+">
<metSym value="u">a short syllable</metSym>
<metSym value="-">a long syllable; an overlong one is a long and a short</metSym>
</metDecl>
<metDecl type="rhyme" pattern="[a-zX]+"><p>A letter for each hemistich, and X for one that need
not or does not rhyme. After z the letters begin again.</p></metDecl>
<variantEncoding method="parallel-segmentation" location="internal"/>
</encodingDesc>
<revisionDesc><change xml:id="change1" when="2027-01-02T12:44:57.406989+00:00"/>
<change xml:id="change2" when="2027-01-02T12:44:57.407560+00:00"/>
<change xml:id="change3" when="2027-01-02T12:44:57.407974+00:00"/>
<change xml:id="change4" when="2027-01-02T12:44:57.408392+00:00"/>
<change xml:id="change5" when="2027-01-02T12:44:57.408940+00:00"/>
<change xml:id="change6" when="2027-01-02T12:44:57.409331+00:00"/>
<change xml:id="change7" when="2027-01-02T12:44:57.409750+00:00"/>
<change xml:id="change8" when="2027-01-02T12:44:57.410129+00:00"/>
<change xml:id="change9" when="2027-01-02T12:44:57.410613+00:00"/>
<change xml:id="change10" when="2027-01-02T12:44:57.410998+00:00"/>
<change xml:id="change11" when="2027-01-02T12:44:57.412101+00:00"/>
<change xml:id="change12" when="2999-01-01T00:00:00.000000+00:00"/></revisionDesc></teiHeader>
<text><body>
<div type="poem" subtype="masnavi" xml:id="p1" xml:lang="fa" met="u--u--u--u-" resp="#scanner">
<head>بنی آدم</head>
<bibl><author>سعدی</author><title>گلستان</title></bibl>
<lg rhyme="aabb">
<lg type="couplet"><l xml:id="p1.1" n="1" rend="first" met="u--u--u--u-" real="u--u--u--u-" resp="#scanner" xml:space="preserve"><anchor xml:id="p1.1.0"/>ب<anchor xml:id="p1.1.1"/>نی آدم<anchor xml:id="p1.1.7"/> اعضای <anchor xml:id="p1.1.14"/><app corresp="#p1.n7"><lem resp="#person1">یک پیکرند</lem><rdg type="imported">یکدیگرند<anchor xml:id="p1.1.22"/></rdg><rdg xml:id="p1.r7" type="emendation" resp="#person1">یک پیکرند</rdg></app></l><l xml:id="p1.2" n="2" rend="second" met="u--u--u--u-" real="u--u--u--u-" resp="#scanner" xml:space="preserve">که در آفرینش ز یک <anchor xml:id="p1.2.18"/><app corresp="#p1.n8"><lem>گوهرند<anchor xml:id="p1.2.24"/></lem><rdg xml:id="p1.r8" type="variant" wit="#witness1" resp="#person1">جوهرند</rdg><witDetail type="folio" target="#p1.r8" wit="#witness1">12r</witDetail></app></l></lg>
<lg type="couplet"><l xml:id="p1.3" n="3" rend="first" met="u--u--u--u-" real="u--u--u--u-" resp="#scanner" xml:space="preserve">چو عضوی به <anchor xml:id="p1.3.11"/>درد<anchor xml:id="p1.3.14"/> آورد روزگار</l><l xml:id="p1.4" n="4" rend="second" met="u--u--u--u-" real="u--u--u--u-" resp="#scanner" xml:space="preserve"><anchor xml:id="p1.4.0"/><app corresp="#p1.n9"><lem>دگر<anchor xml:id="p1.4.3"/></lem><rdg xml:id="p1.r9" type="gap" wit="#witness2" resp="#person1"><gap n="torn"/></rdg></app> ع<anchor xml:id="p1.4.5"/>ضوها را نماند قرار</l></lg>
</lg>
<note type="meter-label">23</note>
<note xml:id="p1.n1" type="meter" resp="#person1" change="#change1">23</note>
<note xml:id="p1.n2" type="weight" target="#p1.1.0" targetEnd="#p1.1.1" resp="#person1" change="#change2">u</note>
<note xml:id="p1.n3" type="vowels" target="#p1.3.11" targetEnd="#p1.3.14" resp="#person1" change="#change3">دَرد</note>
<note xml:id="p1.n4" type="word" target="#p1.2.18" targetEnd="#p1.2.24" resp="#person1" change="#change4">گُوهرند</note>
<note xml:id="p1.n5" type="tag" target="#p1.1.0" targetEnd="#p1.1.7" resp="#person1" change="#change5">همدردی</note>
<note xml:id="p1.n6" type="note" target="#p1.1.0" targetEnd="#p1.4.5" resp="#person1" change="#change6">دو بیت
از باب اول</note>
<note xml:id="p1.n7" type="emendation" target="#p1.1.14" targetEnd="#p1.1.22" resp="#person1" change="#change7">یک پیکرند</note>
<note xml:id="p1.n8" type="variant" target="#p1.2.18" targetEnd="#p1.2.24" source="#witness1" n="12r" resp="#person1" change="#change8">جوهرند</note>
<note xml:id="p1.n9" type="gap" target="#p1.4.0" targetEnd="#p1.4.3" source="#witness2" resp="#person1" change="#change9">torn</note>
<note xml:id="p1.n10" type="checked" target="#p1.3" resp="#person1" change="#change10"/>
</div>
<div type="poem" subtype="couplet" xml:id="p2" xml:lang="fa" met="-u---u---u-" resp="#scanner">
<bibl><author>مولوی</author><title>مثنوی</title></bibl>
<lg rhyme="aa">
<lg type="couplet"><l xml:id="p2.1" n="1" rend="first" met="-u---u---u-" real="-u---u---u-" resp="#scanner" xml:space="preserve">بشنو <anchor xml:id="p2.1.5"/><app corresp="#p2.n1 #p2.n2"><lem resp="#person2">آن</lem><rdg type="imported">این<anchor xml:id="p2.1.8"/></rdg><rdg xml:id="p2.r1" type="emendation" resp="#person3">از</rdg><rdg xml:id="p2.r2" type="emendation" resp="#person2">آن</rdg></app> نی چون شکایت می‌کند</l><l n="2" rend="second" met="-u---u---u-" real="-u---u---u-" resp="#scanner" xml:space="preserve">از جدایی‌ها حکایت می‌کند</l></lg>
</lg>
<note type="form-label">masnavi</note>
<note xml:id="p2.n1" type="emendation" target="#p2.1.5" targetEnd="#p2.1.8" resp="#person3" change="#change11">از</note>
<note xml:id="p2.n2" type="emendation" target="#p2.1.5" targetEnd="#p2.1.8" resp="#person2" change="#change12">آن</note>
</div>
<div type="poem" subtype="couplet" xml:id="p3" xml:lang="ur" met="-u--u-u-uu-" resp="#scanner">
<bibl><author>غالب</author><title>دیوان</title></bibl>
<lg rhyme="aa">
<lg type="couplet"><l n="1" rend="first" met="-u--u-u-uu-" real="uu--u-u---" resp="#scanner" xml:space="preserve">دل ناداں تجھے ہوا کیا ہے</l><l n="2" rend="second" met="-u--u-u-uu-" real="-u--u-u---" resp="#scanner" xml:space="preserve">آخر اس درد کی دوا کیا ہے</l></lg>
</lg>
</div>
</body></text>
</TEI>
