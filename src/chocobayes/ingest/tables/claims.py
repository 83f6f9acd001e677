"""List the roles that each header of a row could have, going by the header alone."""

import re
from typing import NamedTuple, get_args

from chocobayes.config.keys import Config, Role
from chocobayes.ingest.cells import header_words
from chocobayes.ingest.cells.headings import Heading, heading, ranks, unaccented

# The strengths of a claim: the config names the header, it is one of ours, it is an everyday word
# that may mean something else, or it is a form's question such as `Weight of your bag (g)`.
CONFIGURED, STANDARD, EVERYDAY, QUESTION = range(4)
WEIGHTS = ("net_weight", "weight")
AMOUNTS = (*WEIGHTS, "box_weight", "label_weight")
WIDE = ("wide.packs", "wide.products", "wide.lots")
ROLES = (*WIDE, *get_args(Role))  # in the order in which they are given out

_WEIGHT = re.compile(r"\b(weigh|weighs|weighed|weight|mass)\b")
_PHRASE = re.compile(r"\b(of|the|your|how|what)\b")
_OF_SOMETHING_ELSE = re.compile(
    r"\d|\b(empty|wrap|packag|tare|label|print|stated|declared|nominal|target|expect|guess|estim"
    r"|think|should|average|mean|total|per\b|each|one|single|piece|los[st]|gain|diff|body|you\b)"
)


class Claim(NamedTuple):
    """A column's claim to a role. Claims sort with the strongest first."""

    strength: int
    order: int  # of the role in ROLES
    rank: int  # among the claims of one strength to one role
    position: int
    role: str


def _vocabulary() -> dict[str, list[tuple[int, str, int]]]:
    """Map each header's key to the strength, role and rank of the claims that it gives."""
    known: dict[str, list[tuple[int, str, int]]] = {}
    for role in get_args(Role):
        for rank, group in enumerate(header_words.STANDARD.get(role, "").split("|")):
            for key in group.replace("_", "").split():
                known.setdefault(key, []).append((STANDARD, role, rank))
        for key, rank in ranks(*header_words.MEANINGS.get(role, (role,))).items():
            known.setdefault(key, []).append((EVERYDAY, role, rank))
    return known


_VOCABULARY = _vocabulary()


def claims_of(titles: list[Heading], config: Config) -> list[Claim]:
    """Return every claim that a row of headers makes, the strongest first."""
    found = [
        (strength, role, rank, i)
        for i, title in enumerate(titles)
        for strength, role, rank in _VOCABULARY.get(unaccented(title.key), ())
        if strength == STANDARD or role in AMOUNTS or not title.unit
    ]
    found += [(QUESTION, "weight", 0, i) for i in _questions(titles)]
    names_a_weight = any(role in WEIGHTS and strength < QUESTION for strength, role, *_ in found)
    for role, names in config.columns.items():
        found += [(CONFIGURED, role, 0, i) for i in named(titles, names)]
    closed: set[str] = {role for role, names in config.columns.items() if not names}
    for kind, names in zip(WIDE, vars(config.wide).values(), strict=True):
        columns = {i for name in names for i in named(titles, [name])}
        # A file that has just one of the config's wide columns may be an ordinary one.
        if len(columns) > 1 or (columns and kind != "wide.packs" and not names_a_weight):
            found += [(CONFIGURED, kind, 0, i) for i in columns]
            closed |= set(WEIGHTS)
            break
    claims = (Claim(strength, ROLES.index(r), rank, i, r) for strength, r, rank, i in found)
    return sorted(claim for claim in claims if claim.role not in closed)


def named(titles: list[Heading], names: list[str]) -> list[int]:
    """Find the columns that the config names. `Weight (oz)` picks that one over `Weight (g)`."""
    keys, units = {heading(n).key for n in names}, {heading(n).unit for n in names}
    found = [i for i, title in enumerate(titles) if title.key and title.key in keys]
    return [i for i in found if titles[i].unit in units] or found


def _questions(titles: list[Heading]) -> list[int]:
    """Find a phrase that asks for the pack's weight, if no other header speaks of a weight."""
    phrases = {i: " ".join(title.words) for i, title in enumerate(titles)}
    found = [i for i, phrase in phrases.items() if _WEIGHT.search(phrase)]
    if len(found) != 1 or _OF_SOMETHING_ELSE.search(phrase := phrases[found[0]]):
        return []
    return found if _PHRASE.search(phrase) else []
