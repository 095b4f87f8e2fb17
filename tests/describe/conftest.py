from tests.printing.conftest import bazaar

__all__ = ["bazaar"]
