"""hindi_gazetteer: name lists in Latin, Devanagari or Gurmukhi, matched by sound."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Span

from ..errors import InputError
from ..text.name_keys import word_key
from ..text.phrase_table import Entry, PhraseTable
from ..text.proposals import Proposals, propose
from ..text.spellings import spellings
from ..text.words import Words
from .background_names import BackgroundNames
from .component import Component
from .name_context import Context, Match
from .user_names import UserNames

SPANS_KEY = "gazetteer"


class Gazetteer(Component):
    """Writes a span to `doc.spans["gazetteer"]` for each match, with the list's spelling as its id.

    The group's `attrs` hold lists that run beside the spans: "confident", "user" for matches
    from `add`, and for those "sound", the chance that the spellings are of one name. Users' spans
    on the same words come best first.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._common: frozenset[str] = frozenset()
        self._background = BackgroundNames(PhraseTable.build([]), self._common)
        self._user = UserNames(self._common)

    @property
    def labels(self) -> tuple[str, ...]:
        user_labels = {label for label, _ in self._user.entries}
        return tuple(sorted(user_labels.union(self._background.table.labels)))

    @property
    def common_words(self) -> frozenset[str]:
        return self._common

    def background_entries(self) -> Iterator[Entry]:
        return self._background.table.entries()

    def add(self, label: str, names: Iterable[str], *, always: bool = False) -> None:
        """List names. With `always`, even a common word needs no support from its context."""
        self._user.add(label, _checked(label, names), always)

    def add_files(
        self, paths: Iterable[str | Path], label: str | None = None, *, always: bool = False
    ) -> None:
        """`add` the names in text, CSV or TSV files, or in folders of them."""
        from ..corpus.name_lists import read_name_list  # Tagging needs none of the file readers.

        for path in paths:
            for list_label, names in read_name_list(path, label).items():
                self.add(list_label, names, always=always)

    def add_background(
        self, label: str, names: Iterable[str], vocabulary: Mapping[str, int] | None = None
    ) -> None:
        """List names that are only evidence for the tagger.

        They match as they are spelt, and as any word of `vocabulary` (folded keys with counts)
        that sounds the same. Doing that here keeps large lists nearly free when tagging.
        """
        spelt = spellings(_checked(label, names), vocabulary or {})
        self.add_spelt((keys, label, name) for keys, name in spelt)

    def add_spelt(self, entries: Iterable[Entry]) -> None:
        """`add_background` for names whose keys have been worked out already."""
        table = PhraseTable.build(chain(self.background_entries(), entries))
        self._background = BackgroundNames(table, self._common)

    def set_common_words(self, keys: Iterable[str]) -> None:
        """Replace the words that are mostly not names, and so need support from their context."""
        self._common = frozenset(map(word_key, keys)) - {""}
        self._background = BackgroundNames(self._background.table, self._common)
        self._user.set_common(self._common)

    def initialize(
        self,
        get_examples: Any = None,
        *,
        nlp: Any = None,
        names: dict[str, list[str]] | None = None,
        paths: list[str] | None = None,
        always: bool = False,
    ) -> None:
        for label, listed in (names or {}).items():
            self.add(label, listed, always=always)
        if paths:
            self.add_files(paths, always=always)

    def annotate(self, words: Words) -> None:
        context = Context(words)
        matches = self._background.matches(words, context)
        if self._user.entries:
            matches = chain(self._user.matches(words, context), matches)
        propose(words, SPANS_KEY, _proposals(matches))

    def get_state(self) -> dict[str, Any]:
        runs = groupby(self._user.entries, key=lambda entry: (entry[0], self._user.always[entry]))
        return {
            "common": "\n".join(sorted(self._common)),
            "background": self._background.table.state,
            "user": [[label, [name for _, name in run], always] for (label, always), run in runs],
        }

    def set_state(self, state: dict[str, Any]) -> None:
        self._common = frozenset(state["common"].splitlines())
        self._background = BackgroundNames(PhraseTable(state["background"]), self._common)
        self._user = UserNames(self._common)
        for label, names, always in state["user"]:
            self._user.add(label, names, always)


def _proposals(matches: Iterable[Match]) -> Proposals:
    # One flat list, since a tuple kept for each match would keep the garbage collector busy.
    fields: list[Any] = list(chain.from_iterable(matches))
    labels = fields[2::6]
    numbers = dict(zip(dict.fromkeys(labels), count()))
    rows = np.array([fields[::6], fields[1::6], list(map(numbers.get, labels))], np.intp)
    order = rows[0].argsort(kind="stable")
    rows, ids, sounds = rows.take(order, axis=1), fields[3::6], fields[5::6]

    def attrs() -> dict[str, np.ndarray]:
        confident, sound = np.array(fields[4::6], bool)[order], np.array(sounds, float)[order]
        return {"confident": confident, "user": sound > 0, "sound": sound}

    columns = rows[0], rows[1], rows[2], list(numbers)
    return Proposals(*columns, lambda i: ids[order[i]], attrs, any(sounds))


def _checked(label: str, names: Iterable[str]) -> list[str]:
    """The names less blank ones. All are checked before any is added."""
    if not isinstance(label, str) or not label.strip():
        raise InputError(f"A name list needs a label such as 'CLIENT', not {label!r:.60}.")
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if not isinstance(name, str):
            raise InputError(f"The names for {label} must be strings, and {name!r:.60} is not.")
        if "\0" in name or name != name.encode(errors="ignore").decode():
            raise InputError(f"{name!r:.60} in the list for {label} is not text.")
    return [name for name in listed if any(map(str.isalnum, name))]


def _is_confident(span: Span) -> bool | None:
    """None for a span that is not one of the gazetteer's."""
    group: Any = span.doc.spans.get(SPANS_KEY)
    first = bisect_left(group, span.start, key=attrgetter("start")) if group else 0
    for i in range(first, len(group or ())):
        match = group[i]
        if match.start > span.start:
            break
        if (match.end, match.label, match.id) == (span.end, span.label, span.id):
            return group.attrs["confident"][i]
    return None


Span.set_extension("confident", getter=_is_confident, force=True)
