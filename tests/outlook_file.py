"""Writes the smallest compound file ([MS-CFB]) that is an Outlook message."""

import struct

END, FREE, FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def outlook_file(properties):
    """`properties` maps ids to strings."""
    values = {number: text.encode("utf-16-le") for number, text in properties.items()}
    table = bytes(32) + struct.pack("<HHIII", 0x0003, 0x340D, 6, 0x40000, 0)  # Strings are Unicode.
    table += b"".join(struct.pack("<HHIII", 0x1F, n, 6, len(v) + 2, 0) for n, v in values.items())
    streams = {f"__substg1.0_{number:04X}001F": value for number, value in values.items()}
    streams["__properties_version1.0"] = table

    small, small_chain, entries = b"", [], []
    for number, (name, data) in enumerate(streams.items(), 1):
        start, count = len(small_chain), -(-len(data) // 64)
        small_chain += [*range(start + 1, start + count), END]
        small += data.ljust(64 * count, b"\0")
        sibling = number + 1 if number < len(streams) else FREE
        entries.append(_entry(name, 2, sibling, FREE, start, len(data)))
    directory = b"".join([_entry("Root Entry", 5, FREE, 1, 2, len(small)), *entries])

    chain, body, starts = [FAT], b"", []
    for data in (_numbers(small_chain), small, directory):
        count = -(-len(data) // 512)
        starts.append(len(chain))
        chain += [*range(len(chain) + 1, len(chain) + count), END]
        body += data.ljust(512 * count, b"\0")
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16)
    header += struct.pack("<5H6x9I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, starts[2], 0, 4096, 1, 1, END, 0)
    return header + _numbers([0])[:436] + _numbers(chain) + body


def _numbers(values):
    return struct.pack("<128I", *values, *[FREE] * (128 - len(values)))


def _entry(name, kind, sibling, child, start, size):
    encoded = (name + "\0").encode("utf-16-le")
    fields = struct.pack("<HBB3I36xIQ", len(encoded), kind, 1, FREE, sibling, child, start, size)
    return encoded.ljust(64, b"\0") + fields
