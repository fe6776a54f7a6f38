"""Every option of every command, defined once. `make docs` lists them in the reference."""

from functools import partial

from whosehand.options import kinds
from whosehand.options.kinds import COUNT, INTEGER, SWITCH, TEXT, TEXTS, Option

UNITS = ("byte", "char", "word")
POSITIONS = ("any", "initial", "medial", "final", "word")
LINKAGES = ("ward.D2", "ward.D", "average", "complete", "single")
CHART_FORMATS = ("svg", "png", "pdf")

_FITTING = "attribute verify evaluate train rolling"
_COUNTING = f"{_FITTING} profile compare explore"
_READING = f"{_COUNTING} grid robustness check clean link"
_RUNNING = f"{_COUNTING} grid robustness pan reproduce check clean link"
_REPORTING = (
    "attribute verify evaluate grid profile compare check explore rolling robustness demo link"
)

_method = partial(Option, group="method")
_reading = partial(Option, group="reading")
_cleaning = partial(Option, group="cleaning")
_running = partial(Option, group="running")
_output = partial(Option, group="output")

# A row gives the name, the commands, the kind and the metavar; then the meaning; then the page's
# words and whatever limits the option.
# fmt: off
OPTIONS = (
    Option("task", "evaluate grid train", TEXT, "TASK",
           "attribute or verify; by default, what the method and the other options imply",
           choices=("attribute", "verify")),
    Option("test", "evaluate grid", TEXTS, "CORPUS",
           "labelled texts to test on, in place of held-out known works"),
    Option("reference", "attribute verify rolling evaluate grid train compare", TEXTS, "CORPUS",
           "other people's texts: the population to verify against, or the language for bennett"),
    Option("closed_set", "attribute evaluate rolling robustness pan", SWITCH, "",
           "assume that the true author is among the candidates",
           "The author is certainly among these", "The answer can then never be “none of these”.",
           task="attribute"),
    Option("outsider_prior", "attribute evaluate rolling", kinds.PROBABILITY, "P",
           "the chance, before reading, that no candidate wrote it (default: more with few)",
           "Chance that none of them wrote it", "Before style is considered, such as 50%.",
           task="attribute"),
    Option("calibrate", "attribute evaluate train rolling", SWITCH, "",
           "give probabilities with a method other than the default",
           "Give probabilities", task="attribute", methods="cng cng-vote delta impostors"),
    Option("explain", "attribute verify link demo", SWITCH, "",
           "show the features or habits behind the first 25 answers"),
    Option("rival", "attribute", TEXT, "NAME",
           "the author whom an explanation contrasts with the best (default: the runner-up)",
           "Contrast the evidence with", "By default, the runner-up."),
    Option("claimed", "verify", SWITCH, "",
           "check each questioned text against the author that it is labelled with"),
    Option("top", "attribute verify", COUNT, "K",
           "how many of the most alike authors to list for each text (to attribute, 100)"),
    Option("top", "link", COUNT, "K",
           "how many of the likeliest pairs to list (default 1,000)"),
    Option("author", "verify evaluate grid train", TEXT, "NAME",
           "verify only this one of the known authors",
           "The author in question", task="verify"),
    Option("pairs", "verify evaluate train", TEXT, "PAIRS",
           "calibrate verification on a PAN dataset or a table of labelled pairs", task="verify"),
    Option("threshold_from", "verify evaluate grid train", TEXTS, "CORPUS",
           "labelled texts that set each author's threshold", task="verify"),
    Option("prior_odds", "verify", kinds.ODDS, "ODDS",
           "the odds that the author wrote it, such as 0.01 or 1:100 (default 1)",
           "Prior odds", "Before style is considered, such as 1:100. Even by default.",
           methods="auto cng cng-vote delta impostors"),
    Option("no_curves", "evaluate", SWITCH, "",
           "skip accuracy against the amounts of questioned and known text", task="attribute"),
    Option("n", "grid", kinds.COUNTS, "N,N,...",
           "the n-gram lengths to try, such as 3,5 or 1-8"),
    Option("L", "grid robustness", kinds.COUNTS, "L,L,...",
           "the numbers of n-grams or words to try, such as 100,500 or 100-2000:100"),
    Option("culling", "grid robustness", kinds.COUNTS, "P,P,...",
           "for Delta, the levels of culling to try, such as 0,50 or 0-80:20"),
    Option("position", "grid", TEXT, "WHERE",
           "as elsewhere; to verify, a list such as initial,final"),
    Option("by_authors", "grid", SWITCH, "",
           "also give the grid for the first 2, 3, ... authors alone", task="attribute"),
    Option("groups", "explore", COUNT, "K",
           "cut the tree into this many groups (default: the clearest number)", "Number of groups"),
    Option("linkage", "explore", TEXT, "NAME",
           "how the tree is joined: ward.D2 (default), stylo's ward.D, average, complete or single",
           "Linkage", "stylo uses ward.D.", choices=LINKAGES),
    Option("zeta", "explore", kinds.PAIR, "AUTHOR",
           "the two authors to contrast with Craig's Zeta (default: those of a corpus with two)"),
    Option("export", "explore", TEXT, "DIR",
           "write the distances, trees, Gephi edges and stylo's table here"),
    Option("window", "rolling", COUNT, "CHARACTERS",
           "the length of each window (default: a twentieth of the text, from 2,000 to 20,000)",
           "Window, in characters"),
    Option("step", "rolling", COUNT, "CHARACTERS",
           "how far each window moves on (default: a quarter of it)", "Step, in characters"),
    Option("train", "pan", TEXT, "DATASET",
           "labelled verification problems, as reference and calibration"),
    Option("year", "pan", INTEGER, "YEAR",
           "whose format and scores to use, where the dataset does not show it"),
    Option("output", "train", TEXT, "MODEL",
           "the file to write, such as authors.whm", required=True),
    Option("output", "clean pan", TEXT, "DIR",
           "the folder to write to", required=True),
    Option("port", "serve", INTEGER, "P",
           "the port to listen on (default: a free one)"),
    Option("no_browser", "serve", SWITCH, "",
           "print the address without opening it"),
    Option("copy_to", "demo", TEXT, "DIR",
           "also copy the sample here, to try other commands on"),

    _method("method", f"{_FITTING} grid", TEXT, "NAME",
            "auto (default), cng, cng-vote, delta or impostors; to verify, also threshold",
            "Method"),
    _method("n", _COUNTING, COUNT, "N",
            "the length of the n-grams", "N-gram length, n"),
    _method("L", _COUNTING, COUNT, "L",
            "how many of the most frequent n-grams to keep", "N-grams kept, L"),
    _method("unit", f"{_COUNTING} grid", TEXT, "UNIT",
            "what n-grams are made of: byte, char or word", "Unit", choices=UNITS),
    _method("position", _COUNTING, TEXT, "WHERE",
            "any (the whole text), or within words: initial, medial, final or word",
            "Position in words", choices=POSITIONS),
    _method("distance", f"{_FITTING} grid compare explore", TEXT, "NAME",
            "cng, cng-union, euclidean or bennett; for delta: cosine, burrows or eder", "Distance"),
    _method("culling", f"{_FITTING} compare explore", kinds.PERCENTAGE, "P",
            "for Delta, count only what occurs in at least this percentage of the texts",
            "Culling, in percent", "Counts only what occurs in so many of the texts."),
    _method("word_list", f"{_FITTING} grid robustness compare explore", kinds.WORDS, "FILE",
            "for Delta, count the first L of these words, in place of the commonest",
            "Word list", "Paste the words to count, in place of the commonest."),
    _method("stop_words", f"{_FITTING} grid robustness compare explore", kinds.WORDS, "FILE",
            "for Delta, never count these words",
            "Stop words", "Paste the words not to count, such as pronouns."),
    _method("sample_size", f"{_FITTING} grid explore", COUNT, "N",
            "for Delta and explore, cut the corpus into samples of this many words",
            "Sample size, in words"),
    _method("topic_masked", _FITTING, SWITCH, "",
            "hide all but the commonest words, where subject matter could mislead",
            "Hide the subject matter", "For when the authors wrote about different things."),

    _reading("label_pattern", _READING, TEXT, "REGEX",
             "a pattern whose group finds the author in a file's name",
             "Pattern of file names", "Such as {title} - {author}"),
    _reading("encoding", f"{_READING} pan", TEXT, "NAME",
             "the encoding of the files, if it is not detected rightly",
             "Encoding", "If letters look wrong, such as cp1251."),
    _reading("author_column", _READING, TEXT, "NAME",
             "a table's column of authors", "A table's column of authors"),
    _reading("text_column", _READING, TEXT, "NAME",
             "a table's column of texts or paths", "A table's column of texts"),
    _reading("id_column", _READING, TEXT, "NAME",
             "a table's column of document names", "A table's column of titles"),
    _reading("work_column", _READING, TEXT, "NAME",
             "a table's column that groups the chapters of one work", "A table's column of works"),

    Option("by", "attribute verify robustness rolling evaluate grid explore compare profile check",
           TEXT, "PART", "answer for each act, scene or speaker of plays in TEI",
           "Divide plays by", "For plays in TEI.", ("act", "scene", "speaker"), group="plays"),

    _cleaning("clean", _READING, TEXT, "STEPS",
              "cleaning steps or presets, separated by commas, such as paper"),
    _cleaning("remove", _READING, TEXTS, "REGEX",
              "remove what matches", "Remove what matches", "A regular expression."),

    _running("jobs", _RUNNING, INTEGER, "N",
             "how many cores to use (default: all); it never changes a result"),
    _running("scheduler", _RUNNING, TEXT, "ADDRESS",
             "run on this Dask cluster, sending it the texts"),

    _output("format", f"{_REPORTING} train clean pan reproduce", TEXT, "FORM",
            "table (default), json or csv", choices=("table", "json", "csv")),
    _output("report", _REPORTING, TEXT, "FILE.html",
            "also write a self-contained report"),
    _output("charts", _REPORTING, TEXT, "DIR",
            "also save each chart as a file in this folder"),
    _output("chart_format", _REPORTING, TEXT, "FORM",
            "the form of --charts: svg (default), png or pdf", choices=CHART_FORMATS),
)
# fmt: on
