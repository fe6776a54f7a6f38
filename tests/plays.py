"""Plays in TEI by the invented writers."""

from invented import invented_text

CAST = '<person xml:id="a"><persName>Anna</persName></person><person xml:id="b"/>'


def speech(who, words):
    return f'<sp who="#{who}"><speaker>{who}.</speaker><stage>Aside</stage><l>{words}</l></sp>'


def play(body):
    header = f"<teiHeader><listPerson>{CAST}</listPerson></teiHeader>"
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


def invented_play(writers, work=50, words=250):
    """An act of two scenes for each of the `writers`."""
    acts = ""
    for act, writer in enumerate(writers):
        said = [invented_text(writer, 100 * work + 4 * act + n, words) for n in range(4)]
        scenes = (speech("a", said[n]) + speech("b", said[n + 1]) for n in (0, 2))
        inside = "".join(f'<div type="scene"><head>Scene</head>{one}</div>' for one in scenes)
        acts += f'<div type="act">{inside}</div>'
    return play(acts)
