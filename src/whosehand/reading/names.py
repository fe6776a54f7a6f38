"""What the name of a file says about its contents."""


def _suffixes(words: str) -> frozenset[str]:
    return frozenset(f".{word}" for word in words.split())


TABLE_SUFFIXES = _suffixes("csv tsv tab xlsx xlsm xls ods jsonl ndjson json parquet")
READ_SUFFIXES = TABLE_SUFFIXES | _suffixes(
    "txt text md markdown html htm xhtml xml tei doc docx docm odt rtf epub pdf zip "
    "eml emlx mbox mbx msg"
)
_NOT_TEXT_SUFFIXES = _suffixes(
    "png jpg jpeg gif bmp tif tiff webp heic svg ico mp3 mp4 m4a wav mov avi ttf otf woff woff2 "
    "css js py pyc r rdata rproj rhistory ipynb sh bat exe dll lnk url ini cfg toml yaml yml json "
    "log bak tmp swp whm xsl xsd dtd rng msf opus ogg aac 3gp webm tgs vcf"
)
_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r", "$recycle.bin"}
_TABLE_MARKERS = {"_SUCCESS", "_metadata", "_common_metadata", "_delta_log"}
_MAIL_INDEXES = (
    "dovecot-",
    "dovecot.",
    "courierimap",
    "maildirfolder",
    "maildirsize",
    "table_of_contents",
)
_MAIL_SETTINGS = {"subscriptions", "msgFilterRules.dat", "popstate.dat", "filterlog.html"}
_MAILDIR_FOLDERS = {
    ".Sent",
    ".Sent Items",
    ".Sent Messages",
    ".INBOX.Sent",
    ".Archive",
    ".Archives",
}
_PAPERWORK = {"readme", "license", "licence", "copying"}
_STYLO_OUTPUT = {"table_with_frequencies.txt", "wordlist.txt", "stylo_config.txt"}


def suffix_of(name: str) -> str:
    _, dot, ending = name.rpartition(".")
    return f".{ending.lower()}" if dot and ending.isalnum() else ""


def stem_of(name: str) -> str:
    """The name without its extension. "Mr. Smith" and "letter.2" have none."""
    suffix = suffix_of(name)
    return name[: -len(suffix)] if suffix in READ_SUFFIXES else name


def is_hidden(name: str) -> bool:
    """Hidden files, Office lock files and what file managers leave behind."""
    if name in _MAILDIR_FOLDERS:
        return False
    if name in _MAIL_SETTINGS or name in _TABLE_MARKERS:
        return True
    return name.startswith((".", "~$", *_MAIL_INDEXES)) or name.lower() in _SYSTEM_NAMES


def is_paperwork(name: str) -> bool:
    """Files that describe a corpus and are no part of it."""
    return stem_of(name).lower() in _PAPERWORK or name in _STYLO_OUTPUT


def is_not_text(name: str) -> bool:
    if name == "result.json":  # Telegram's name for every export.
        return False
    return suffix_of(name) in _NOT_TEXT_SUFFIXES or name.endswith("~")
