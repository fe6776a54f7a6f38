import pytest

from whosehand.checks.scripts import main_script


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("Plain words", "Latin"),
        ("Šta ćeš, Ｆｕｌｌ", "Latin"),
        ("Ово је ћирилица, OK", "Cyrillic"),
        ("كَتَبَ \ufe91\ufe8e\ufe8f", "Arabic"),
        ("漢字漢字", "Han and kana"),
        ("ひらがな", "Han and kana"),
        ("カタカナーｶﾀｶﾅ", "Han and kana"),
        ("한국어", "Hangul"),
        ("আমি বাংলায়", "Bengali"),
        ("𐌀𐌁𐌂", "Old Italic"),
        ("\ue000\ue001", "Private use"),
        ("An English title\n" + "και το κείμενο " * 500, "Greek"),
        ("1" + "α" + "1" * 5000, "Greek"),
        ("12 + 3 … 🙂", ""),
        ("", ""),
    ],
)
def test_main_script(text, script):
    assert main_script(text) == script
