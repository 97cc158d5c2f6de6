"""A topic is a kind of C++ that a run can mix into the core statements. Its state is in extras.hpp."""
from dataclasses import dataclass
from typing import Callable, Sequence


@dataclass(frozen=True)
class Topic:
    """Makers that take a Scope. Each may stand in for the core's maker of the same kind; see Scope.variant."""
    simple: Sequence[Callable] = ()  # statements that nest no others
    compound: Sequence[Callable] = ()
    changes: Sequence[Callable] = ()  # as in idioms.rollback
    protections: Sequence[Callable] = ()  # like idioms.protected
    conditions: Sequence[Callable] = ()
    failures: Sequence[Callable] = ()
    values: Sequence[Callable] = ()
    numbers: tuple[str, ...] = ()  # further places
    vectors: tuple[str, ...] = ()
