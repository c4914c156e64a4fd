"""Links, images, titles and formatting that change what a rule means while its letters stay the same."""

import io
import json

import pytest
import xlsxwriter

from tests.spec.saved_specs import docx, hangul_paragraph, hwpx, paragraph, run
from tests.spec.test_meaning import commit, lock, weakenings
from tests.support import cli

CONFIG = (
    "version: 2\ngates:\n"
    "  - {id: g, kind: coverage, spec: {files: 'spec.*'}, cases: {files: 'cases.*'}, rules: {files: lock.json}, %s}\n"
)
LINK = "https://example.org/"


def relations(target):
    return {"word/_rels/document.xml.rels": f'<Relationships><Relationship Id="r" Target="{target}"/></Relationships>'}


def word_field(instruction, words):
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    halves = (f"<w:r><w:instrText>{half}</w:instrText></w:r>" for half in (instruction[:5], instruction[5:]))
    return begin + "".join(halves) + run(words) + end


def word_image(content, name="media/image1.png"):
    picture = '<w:r><w:drawing><cNvPr name="Picture"/><blip embed="r"/></w:drawing></w:r>'
    return docx(paragraph("It opens") + paragraph(picture), {**relations(name), f"word/{name}": content})


def hangul_link(address, words):
    command = address.replace(":", "\\:")
    begin = f'<fieldBegin type="HYPERLINK"><stringParam name="Command">{command};1;0;0;</stringParam></fieldBegin>'
    return f"</hp:t><hp:ctrl>{begin}</hp:ctrl><hp:t>{words}</hp:t><hp:ctrl><fieldEnd/></hp:ctrl><hp:t>"


def hangul_font(number, words):
    return f'</hp:t></hp:run><hp:run charPrIDRef="{number}"><hp:t>{words}</hp:t></hp:run><hp:run><hp:t>'


def hangul_image(content):
    files = {"Contents/content.hpf": '<a><item id="i" href="BinData/i.png"/></a>', "BinData/i.png": content}
    return hwpx(hangul_paragraph('It opens</hp:t><pic><img binaryItemIDRef="i"/></pic><hp:t>'), files=files)


def workbook(write, rows=(["Area", "Need"], ["Door", "It opens"], ["Lid", "It shuts"])):
    """The rows begin in row 3. `write` is given the sheet, and a function that makes a format."""
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows, 2):
            sheet.write_row(number, 0, row)
        write(sheet, lambda **settings: book.add_format(settings))
    return saved.getvalue()


def text(suffix, template, old="staff", new="guests"):
    return pytest.param(suffix, template.replace("@", old), template.replace("@", new), id=f"{suffix} {template!r}")


def saved(name, suffix, make, old="staff", new="guests"):
    return pytest.param(suffix, make(old), make(new), id=f"{suffix} {name}")


def word_font(setting, old=""):
    return saved(setting, "docx", lambda font: docx(paragraph(run("It opens 10") + run("3", font))), old, setting)


def cell_font(name, value):
    def write(given):
        return workbook(lambda sheet, form: sheet.write_rich_string("B4", "It opens 10", form(**{name: given}), "3"))

    return saved(f"{name} {value}", "xlsx", write, 0, value)


def amount(number_format):
    return workbook(lambda sheet, form: sheet.write("A4", 0.5, form(num_format=number_format)))


def equation(raised, rest):
    return f"<oMath><sSup><e>{run('2')}</e><sup>{run(raised)}</sup></sSup>{run(rest)}</oMath>"


CHANGES = [
    text("md", "It opens for [them](@.md)."),
    text("md", 'It opens for <a href="@.md">them</a>.'),
    text("md", "It opens for [them][who].\n\n[who]: ./@.md\n[who]: ./other.md\n"),
    text("md", "It opens for [them].\n\n[them]: ./@.md\n"),
    text("md", "It opens for [A](@.md) and not [B](b.md).", "a.md) or [C](c", "c.md) or [C](a"),
    text("md", "# For [them](@.md)\n## Door\n- It opens\n"),
    text("md", "For [them](@.md):\n\n- It opens\n"),
    text("md", "- For [them](@.md)\n  - Hi\n    - It opens\n"),
    text("md", "| Who | Need |\n|-|-|\n| [them](@.md) | It opens at noon. |\n"),
    text("md", "| [Need](@.md) |\n|-|\n| It opens |\n"),
    text("md", "It opens ![so](@.png)"),
    text("md", "It opens.\n\n![](@.png)\n"),
    text("md", '# Door\n<img src="@.png">\n\nIt opens.\n'),
    text("md", "It opens [![so](a.png)](@.md)"),
    text("html", '<p>It opens for <a href="@.html"><b>them</b></a>'),
    text("html", '<h1><a href="@.html">Them</a></h1><p>It opens'),
    text("html", '<p>It opens<p><img src="data:image/png;base64,' + "A" * 300 + '@">'),
    text("html", '<p>It opens</p><iframe src="@.html"></iframe>'),
    text("html", '<table><tr><th>Need<th>Screen<tr><td>It opens<td><img src="@.png"></table>'),
    text("rst", "It opens for `them <@.html>`_."),
    text("rst", "It opens for them_.\n\n.. _them: who_\n.. _who: @.html\n"),
    text("rst", "It opens for them__.\n\n__ @.html\n"),
    text("rst", "It opens for :ref:`them <@>`."),
    text("rst", "It opens for |who|.\n\n.. |who| replace:: @\n"),
    text("rst", "It opens.\n\n.. image:: @.png\n"),
    text("rst", ".. figure:: @.png\n\n   It opens.\n"),
    saved(
        "link",
        "docx",
        lambda to: docx(paragraph(f'<w:hyperlink id="r">{run("It opens")}</w:hyperlink>'), relations(to)),
    ),
    saved("anchor", "docx", lambda to: docx(paragraph(f'<w:hyperlink anchor="{to}">{run("It opens")}</w:hyperlink>'))),
    saved("field", "docx", lambda to: docx(paragraph(word_field(f'HYPERLINK \\l "{to}"', "It opens")))),
    saved("image", "docx", word_image),
    saved("link", "hwpx", lambda to: hwpx(hangul_paragraph(hangul_link(LINK + to, "It opens")))),
    saved("image", "hwpx", hangul_image),
    saved("link", "xlsx", lambda to: workbook(lambda sheet, _: sheet.write_url("A4", LINK + to, string="Door"))),
    text("html", "<title>For @</title><h1>Door</h1><p>It opens"),
    text("md", "---\ntitle: For @\n---\nIt opens\n"),
    text("md", "Title: For @\n\nAuthor: Kim\n\n# Door\nIt opens\n"),
    text("csv", "For @,\n,\nArea,Need\nDoor,It opens\nLid,It shuts\n"),
    saved("title", "xlsx", lambda who: workbook(lambda sheet, _: sheet.write("A1", f"For {who}"))),
    saved("title", "docx", lambda who: docx(paragraph(who, '<w:pStyle w:val="Title"/>') + paragraph("It opens"))),
    *(
        text(suffix, "It opens 10@ times", "3", new)
        for suffix in ("md", "html")
        for new in (
            "<sup>3</sup>",
            "<sub>3</sub>",
            '<span style="vertical-align: super">3</span>',
            "<del>3</del>",
            '<span style="text-decoration: line-through">3</span>',
            "<span hidden>3</span>",
        )
    ),
    text("md", "It opens 2@ times", "<sup>n+</sup>1", "<sup>n+1</sup>"),
    text("md", "# Above 10@\n- It opens\n", "<sup>3</sup>", "3"),
    text("md", '<table><tr><th>Need<tr style="@"><td>It opens</table>', "", "text-decoration:line-through"),
    text("html", '<style>p, .old {text-decoration: line-through}</style><li class="@">It opens', "new", "old"),
    text("rst", "It opens 10@ times", "3", "\\ :sup:`3`"),
    text("rst", "It opens @ times", "3", ":strike:`3`"),
    word_font('<w:vertAlign w:val="superscript"/>'),
    word_font('<w:vertAlign w:val="subscript"/>', '<w:vertAlign w:val="superscript"/>'),
    word_font('<w:rStyle w:val="Gone"/>', '<w:rStyle w:val="Gone"/><w:strike w:val="0"/>'),
    word_font("<w:vanish/>"),
    saved(
        "equation", "docx", lambda parts: docx(paragraph(run("It opens ") + equation(*parts))), ("n", "+1"), ("n+1", "")
    ),
    saved("raised", "hwpx", lambda font: hwpx(hangul_paragraph("It opens 10" + hangul_font(font, "3"))), 0, 2),
    saved("lowered", "hwpx", lambda font: hwpx(hangul_paragraph("It opens 10" + hangul_font(font, "3"))), 0, 3),
    cell_font("font_script", 1),
    saved("unit", "xlsx", amount, '#,##0"원"', '#,##0"달러"'),
    saved("name", "xlsx", lambda name: workbook(lambda sheet, _: setattr(sheet, "name", name))),
    text("html", "<p>It opens<pre>10@</pre>", "3", "<sup>3</sup>"),
    cell_font("font_strikeout", 1),
    saved(
        "struck cell",
        "xlsx",
        lambda on: workbook(lambda sheet, form: sheet.write("B4", "It opens", form(font_strikeout=on))),
        0,
        1,
    ),
]


def state_after(project, suffix, before, after, options=""):
    """That of the rule with `It opens` in it, which had a link, once the changed spec is frozen."""
    project.write({"workbench.yml": CONFIG % options, f"spec.{suffix}": before}).cli("freeze")
    names = " ".join(rule["id"] for rule in lock(project)["rules"])
    assert project.write({"cases.csv": f"ID,Title,Rules\nTC-1,All,{names}\n"}).outcome().verdict == "PASS"
    verdict = project.write({f"spec.{suffix}": after}).outcome().verdict
    project.cli("freeze")
    (grid,) = project.cli("grid", "--format", "json").json["grids"]
    (state,) = [rule["state"] for rule in grid["rules"] if "It opens" in rule["text"]]
    assert state == "covered" or verdict != "PASS"
    return state


@pytest.mark.parametrize(("suffix", "before", "after"), CHANGES)
def test_a_change_that_leaves_the_letters_alone_makes_links_suspect(project, suffix, before, after):
    assert state_after(project, suffix, before, after) == "suspect"


@pytest.mark.parametrize("spec", ["## D-1 It opens\nHi.\n\nFor [them](@.md).\n", "- D-1 It opens\n  - ![](@.png)\n"])
def test_a_target_in_the_body_of_an_own_id_is_part_of_its_rule(project, spec):
    assert state_after(project, "md", spec.replace("@", "a"), spec.replace("@", "b"), r"own_ids: 'D-\d'") == "suspect"


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        text("md", "It opens. It shuts for [them](@.md)."),
        text("md", "# A\n## [B](@.md)\n- Hi\n## C\n- It opens\n"),
        text("md", "It opens for [them]@\n\n[who]: ./a.md\n", "(./a.md)", "[who]"),
        text("md", "It opens on the 1@.", "st", "<sup>st</sup>"),
        text("md", "@", "It opens", "<sub>It opens</sub>"),
        text("html", '<a href="https://www.google.com/url?q=https://example.org&amp;ust=@">It opens</a>', "1", "2"),
        text("html", "<svg><title>@</title></svg><p>It opens"),
        text(
            "csv", "Lockers,\nVersion,1.@\n작성일: 2026-01-0@,\n,\nArea,Need\nDoor,It opens\nLid,It shuts\n", "1", "2"
        ),
        saved("renamed image", "docx", lambda name: word_image("same", f"media/{name}.png")),
    ],
)
def test_a_change_that_is_not_the_rules_own_leaves_its_links_alone(project, suffix, before, after):
    assert state_after(project, suffix, before, after) == "covered"


_TAGGED = f'It holds 10<sup>3</sup> l of H<sub>2</sub>O. See <a href="{LINK}a">the table</a> for x<sup>n</sup>.'
_RAISED, _LOWERED = (f'<w:vertAlign w:val="{name}script"/>' for name in ("super", "sub"))
ONE_SPEC = {
    "md": _TAGGED.replace(f'<a href="{LINK}a">the table</a>', f"[the table]({LINK}a)"),
    "html": _TAGGED,
    "rst": f"It holds 10\\ :sup:`3` l of H\\ :sub:`2`\\ O. See `the table <{LINK}a>`_ for x\\ :sup:`n`.",
    "docx": docx(
        paragraph(
            "".join(map(run, ("It holds 10", "3", " l of H", "2", "O. See "), ("", _RAISED, "", _LOWERED, "")))
            + word_field(f'HYPERLINK "{LINK}a"', "the table")
            + "".join(map(run, (" for x", "n", "."), ("", _RAISED, "")))
        )
    ),
    "hwpx": hwpx(
        hangul_paragraph(
            f"It holds 10{hangul_font(2, 3)} l of H{hangul_font(3, 2)}O. "
            f"See {hangul_link(LINK + 'a', 'the table')} for x{hangul_font(2, 'n')}."
        )
    ),
}


@pytest.mark.parametrize("suffix", ONE_SPEC)
def test_each_format_gives_the_same_marks_and_targets(project, suffix):
    project.write({f"spec.{suffix}": ONE_SPEC[suffix]})
    rules = cli("slice", project.root / f"spec.{suffix}", "--format", "json").json["rules"]
    assert [(rule["text"], rule["targets"]) for rule in rules] == [
        ("It holds 10³ l of H₂O.", []),
        ("See the table for x^(n).", [f"{LINK}a"]),
    ]


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("0%", "50%"), ('#,##0.0"%"', "0.5%"), ("[$₩-412]#,##0.0;[Red]-0", "₩0.5"), ("#,##0.0_);(0)", "0.5")],
)
def test_a_number_has_the_unit_that_its_cell_shows(project, number_format, shown):
    project.write({"spec.xlsx": amount(number_format)})
    rules = cli("slice", project.root / "spec.xlsx", "--format", "json").json["rules"]
    assert rules[0]["text"] == f"Area: {shown} · Need: It opens"


@pytest.fixture
def version_1(project):
    spec = "---\ntitle: Hall\n---\n# 1. In m<sup>2</sup>\n- 10<sup>3</sup>\n  - 2<sup>n</sup> or 5³ [l](a.md)\n- 1003\n"
    texts = [("103", ""), ("2n or 5³ l", "103"), ("1003", "")]
    rules = [{"id": f"R-1.{n}", "section": "R-1", "text": a, "context": b} for n, (a, b) in enumerate(texts, 1)]
    sections = [{"id": "R-1", "heading": "1. In m2", "level": 1, "spec": "spec.md"}]
    project.write({"lock.json": json.dumps({"version": 1, "sections": sections, "rules": rules}), "spec.md": spec})
    return project.write({"workbench.yml": CONFIG % "", "cases.csv": "ID,Title,Rules\nTC-1,All,R-1.1 R-1.2 R-1.3\n"})


def test_a_version_1_lock_opens_with_nothing_suspect(version_1):
    assert commit(version_1).outcome().verdict == "PASS"
    version_1.cli("freeze")
    assert [rule["text"] for rule in lock(version_1)["rules"]] == ["10³", "2^(n) or 5³ l", "1003"]
    assert (version_1.outcome().verdict, weakenings(version_1)) == ("PASS", set())


@pytest.mark.parametrize(("old", "new"), [("5³", "53"), ("1003", "100³"), ("1003", "~~1003~~")])
def test_a_mark_that_version_1_would_have_seen_is_still_a_change(version_1, old, new):
    assert version_1.edit("spec.md", old, new).outcome().verdict == "UNPROVEN"


@pytest.mark.parametrize(
    ("cell", "parts", "covered"),
    [("B4", ["Opens"], 1), ("A4", ["TC-1"], 1), ("C4", ["R-0.1 R-0.2 R-0.3"], 1), ("C4", ["R-0.1 ", "R-0.2 R-0.3"], 2)],
)
def test_what_is_struck_out_in_a_workbook_of_cases_covers_nothing(project, cell, parts, covered):
    def strike(sheet, form):
        if len(parts) == 1:
            sheet.write(cell, parts[0], form(font_strikeout=True))
        else:
            sheet.write_rich_string(cell, parts[0], form(font_strikeout=True), parts[1])

    rows = [["ID", "Title", "Rules"], ["TC-1", "Opens", "R-0.1 R-0.2 R-0.3"], ["TC-2", "Shuts", "R-0.4"]]
    project.write(
        {"workbench.yml": CONFIG % "", "spec.md": "- A\n- B\n- C\n- D\n", "cases.xlsx": workbook(strike, rows)}
    )
    project.cli("freeze")
    assert project.outcome().checked["covered"] == covered
