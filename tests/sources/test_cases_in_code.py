"""Tests in source code as cases: which tags are theirs, and which of them cover nothing."""

import textwrap

import pytest

from workbench.model import Blocked, Cause
from workbench.sources.cases import CaseColumns, read_cases
from workbench.sources.document import Document
from workbench.sources.formats import format_named
from workbench.sources.source import Source


def read(name, code):
    return read_cases(Document(Source(name, textwrap.dedent(code)), format_named("text")), CaseColumns())


def links(name, code):
    return {case.id.removeprefix(f"{name}::"): list(case.references) for case in read(name, code).cases}


def java(members):
    return f"class A {{\n{members}\n}}"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "# covers: BR-1\ndef test_a(): pass"),
        ("a.py", 'def test_a():\n    """Locks.\n\n    Covers BR-1.\n    """'),
        ("a.py", "def test_a():\n    # covers: BR-1, but not BR-2\n    pass"),
        ("a.py", '@pytest.mark.req("BR-1")\n@pytest.mark.parametrize("x", ["BR-2"])\nasync def test_a(x): pass'),
        ("a.py", 'pytestmark = [pytest.mark.covers("BR-1")]\ndef test_a(): pass'),
        ("a.py", '"""@relation(BR-1, scope=file)"""\nclass TestA:\n    def test_a(self): pass'),
        ("a.py", "# covers: BR-1\nclass A(TestCase):\n    def test_a(self): pass"),
        ("a.py", "def test_BR_1_locks(): pass"),
        ("a.itest", "# @relation(BR-1, scope=file)\nRUN: true"),
        ("A.java", java('@Test @Tag("BR-1") void a() {}')),
        ("A.java", java('@Tags({@Tag("BR-1")}) @ParameterizedTest void a() {}')),
        ("A.java", java("// [utest->BR-1]\n// [impl->BR-2]\n@Test void a() {}")),
        ("A.java", java('/**\n * covers: BR-1\n */\n@Nested class B { @Test void a() { f("covers: BR-2"); } }')),
        ("A.kt", 'package p\n@Tag("BR-1")\nclass A {\n  @Test fun `a b`() { }\n}'),
        ("A.kt", 'class A : FunSpec({\n  // covers: BR-1\n  test("a") { }\n})'),
        ("a.test.js", "it('a', () => {}) // covers: BR-1"),
        ("a.test.ts", "// covers: BR-1\ndescribe('g', () => {\n  it.each([1])('a', (n: number) => {})\n})"),
        ("a.spec.ts", "test('a', {tag: ['@BR-1']}, async () => { await test.step('s', () => {}) })"),
        ("a.test.tsx", "test('a', () => {\n  render(<p>Don't // covers: BR-2</p>)\n  /* covers: BR-1 */\n})"),
    ],
)
def test_a_tag_links_its_test(name, code):
    [case] = read(name, code).cases
    assert (case.references, case.inactive) == (("BR-1",), "")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", '@pytest.mark.skip(reason="x")\ndef test_a(): pass'),
        ("a.py", '@pytest.mark.skipif(True, reason="x")\ndef test_a(): pass'),
        ("a.py", "@pytest.mark.xfail\ndef test_a(): pass"),
        ("a.py", "later = pytest.mark.skip\n@later\ndef test_a(): pass"),
        ("a.py", '@unittest.skip("x")\nclass A(TestCase):\n    def test_a(self): pass'),
        ("a.py", "pytestmark = pytest.mark.skip\ndef test_a(): pass"),
        ("a.py", "pytest.skip(allow_module_level=True)\ndef test_a(): pass"),
        ("a.py", 'def test_a():\n    pytest.skip("x")'),
        ("a.py", "def test_a(): pass\ndef test_a(): pass"),
        ("A.java", java('@Test @Disabled("x") void a() {}')),
        ("A.java", java("@Test(enabled = false) void a() {}")),
        ("A.java", java("@Test void a() { assumeTrue(false); }")),
        ("A.java", "@Ignore " + java("@Test void a() {}")),
        ("A.kt", 'package p\n@Disabled("x")\nclass A {\n  @Test fun a() { }\n}'),
        ("A.kt", 'class A : StringSpec({\n  "!a" { }\n})'),
        ("a.js", "it.skip('a', () => {})"),
        ("a.js", "xdescribe('g', () => { it('a', () => {}) })"),
        ("a.js", "test.todo('a')"),
        ("a.js", "it('a')"),
        ("a.js", "test.failing('a', () => {})"),
        ("a.js", "test('a', {skip: 'x'}, () => {})"),
        ("a.ts", "test('a', async () => { test.fail(); })"),
        ("a.ts", "test.describe('g', () => { test.skip(); test('a', () => {}) })"),
        ("a.ts", "it('a', () => {})\nit.only('b', () => {})"),
    ],
)
def test_a_test_that_does_not_run_or_pass_covers_nothing(name, code):
    assert read(name, code).cases[0].inactive


def test_a_skip_that_depends_on_the_machine_leaves_the_test_active():
    assert not read("a.py", "@pytest.mark.skipif(WINDOWS, reason='x')\ndef test_a(): pass").cases[0].inactive


def test_a_tag_on_a_helper_or_on_a_test_that_is_commented_out_links_nothing():
    code = """
        import x
        # covers: BR-1
        def helper(): pass
        # covers: BR-2
        # def test_old(): pass
        def test_a(): pass  # covers: BR-3
        def test_b(): pass
        class TestC:
            # covers: BR-4
            def test_c(self): pass
            def test_d(self): pass
    """
    assert links("a.py", code) == {"test_a": ["BR-3"], "test_b": [], "TestC::test_c": ["BR-4"], "TestC::test_d": []}
    assert read("a.py", code).skipped == {"tags that are on no test": 2}


def test_a_title_has_its_groups_and_a_repeated_one_gets_a_number():
    cases = read("a.js", "describe('R-1.1 lock', () => { it('a', f); it('a', g) })").cases
    assert [case.title for case in cases] == ["R-1.1 lock › a"] * 2
    assert cases[1].id == "a.js::R-1.1 lock::a (2)"


@pytest.mark.parametrize("name", ["a.py", "A.java", "A.kt", "a.js", "a.ts"])
def test_code_that_does_not_parse_is_blocked_at_its_line(name):
    with pytest.raises(Blocked) as error:
        read(name, "\n\nclass ) ] {\n")
    assert (error.value.cause, error.value.location.line) == (Cause.MALFORMED, 3)


def test_syntax_that_is_newer_than_the_grammar_costs_only_its_own_test():
    code = "it('a', async () => {\n  await f<typeof import('b')>(\n    'b',\n  )\n})\nit('c', () => {})"
    assert [case.inactive for case in read("a.ts", code).cases] == ["tests with code that cannot be parsed", ""]


@pytest.mark.parametrize(
    ("name", "code", "is_written"),
    [
        ("a.py", "def test_a():\n    # TODO\n    pass", False),
        ("a.py", 'def test_a():\n    """TODO"""', False),
        ("a.py", "def test_a():\n    # TODO: more\n    assert f()", True),
        ("a.test.js", "it('a', () => { /* TODO */ })", False),
        ("a.test.js", "it('a TODO list', () => f())", True),
        ("A.java", java("@Test void a() { // TODO\n }"), False),
        ("A.kt", "class A {\n  @Test fun a() {\n    // TODO\n  }\n}", False),
    ],
)
def test_a_test_with_only_a_to_do_covers_nothing(name, code, is_written):
    [case] = read(name, code).cases
    assert (not case.inactive) is is_written
