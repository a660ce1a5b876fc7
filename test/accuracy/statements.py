"""Finds the statements of a C or C++ text that make an OpenCL call, without a compiler."""
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

TOKEN = re.compile(r"""
    (?P<comment>   //[^\n]* | /\*.*?\*/ )
  | (?P<directive> ^[ \t]*\#(?:\\\r?\n|[^\n])* )
  | R"(?P<mark>\w*)\(.*?\)(?P=mark)" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
  | \w+ | -> | \S
""", re.X | re.S | re.M)
NOT_PLAIN = {"if", "else", "for", "while", "do", "switch", "case", "default", "return", "extern",
             "static", "typedef"}
DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Statement(NamedTuple):
    """It is of the form `CALL;`, `x = CALL;` or `CHECK(CALL);`."""
    source: str
    tokens: list[Token]
    # The API's name, and the way in which the program spells it, as in `api->clFinish`.
    name: str
    callee: str
    arguments: list[list[Token]]

    @property
    def line(self) -> int:
        return self.source.count("\n", 0, self.tokens[0].start) + 1

    @property
    def text(self) -> str:
        return self.source[self.tokens[0].start:self.tokens[-1].end]

    def argument(self, index: int) -> str:
        """On one line, and without comments."""
        tokens = self.arguments[index]
        return "".join(" " * (before.end < each.start) + each.text
                       for before, each in zip(tokens[:1] + tokens, tokens))

    def with_argument(self, index: int, new: str) -> str:
        old = self.arguments[index]
        return (self.source[self.tokens[0].start:old[0].start] + new
                + self.source[old[-1].end:self.tokens[-1].end])

    def replaced_by(self, new: str) -> str:
        """The whole source, in which the lines below keep their numbers."""
        padding = "\n" * (self.text.count("\n") - new.count("\n"))
        return (self.source[:self.tokens[0].start] + new + padding
                + self.source[self.tokens[-1].end:])


def tokens_of(source: str) -> Iterator[Token]:
    """Leaves out comments, directives, and what is under `#if 0`."""
    dead = 0
    for match in TOKEN.finditer(source):
        if match["directive"]:
            words = re.findall(r"\w+", match[0])[:2] or [""]
            if dead:
                ends = words[0] == "endif" or (dead == 1 and words[0] in ("else", "elif"))
                dead += words[0].startswith("if") - ends
            else:
                dead = int(words == ["if", "0"])
        elif not dead and not match["comment"]:
            yield Token(match[0], *match.span())


def arguments_of(tokens: list[Token]) -> list[list[Token]]:
    """The tokens are those after an opening parenthesis."""
    found: list[list[Token]] = [[]]
    depth = 0
    for each in tokens:
        depth += DEPTH.get(each.text, 0)
        if depth < 0:
            break
        if each.text == "," and not depth:
            found.append([])
        else:
            found[-1].append(each)
    return found


def name_of(word: str, is_member: bool, names: Collection[str]) -> str | None:
    """A C function may have a prefix, as one that is loaded at run time often does."""
    return next((name for name in names
                 if (word.endswith(name) if name.startswith("cl") else is_member and word == name)),
                None)


def call_in(source: str, tokens: list[Token], names: Collection[str]) -> Statement | None:
    words = [each.text for each in tokens]
    if words[0] in NOT_PLAIN or sum(DEPTH.get(each, 0) for each in words):
        return None
    for at, word in enumerate(words[:-1]):
        before = words[at - 1] if at else ""
        is_called = words[at + 1] == "(" and before != "*" and not before.isidentifier()
        if not is_called or not (name := name_of(word, before in (".", "->"), names)):
            continue
        first = at
        while first > 1 and words[first - 1] in (".", "->") and words[first - 2].isidentifier():
            first -= 2
        arguments = arguments_of(tokens[at + 2:])
        if all(arguments):
            return Statement(source, tokens, name, "".join(words[first:at + 1]), arguments)
    return None


def statements(source: str, names: Collection[str]) -> Iterator[Statement]:
    pending: list[Token] = []
    for each in tokens_of(source):
        pending.append(each)
        if each.text == ";" and (found := call_in(source, pending, names)):
            yield found
        if each.text in (";", "{", "}"):
            pending = []
