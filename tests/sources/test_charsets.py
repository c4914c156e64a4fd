import pytest

from workbench.sources.charsets import declared_encoding


@pytest.mark.parametrize(
    ("path", "text", "encoding"),
    [
        ("a.xml", "<?xml version='1.0' encoding='EUC-KR'?><a/>", "cp949"),
        ("a.xml", '<?xml version="1.0" encoding="UTF-16"?><a/>', None),
        ("a.po", 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=KOI8-R\\n"', "koi8-r"),
        ("a.pot", 'msgid ""\nmsgstr "Content-Type: text/plain; charset=CHARSET\\n"', None),
        ("a.txt", '"Content-Type: text/plain; charset=KOI8-R"', None),
    ],
)
def test_a_declaration_names_the_encoding_if_it_can_be_true(path, text, encoding):
    assert declared_encoding(path, text.encode()) == encoding
