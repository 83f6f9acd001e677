"""What a pack really holds against its label, and how sure that is."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chocobayes.sampling import sample

__all__ = ["sample"]


def __getattr__(name: str) -> Any:
    # A run with nothing to do imports this package too, and should not wait for scipy.
    if name == "sample":
        from chocobayes.sampling import sample

        return sample
    raise AttributeError(f"module 'chocobayes' has no attribute {name!r}")
