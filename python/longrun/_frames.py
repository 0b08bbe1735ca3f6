"""pandas is optional, and is imported only here."""

from types import ModuleType


def import_pandas() -> ModuleType:
    try:
        import pandas
    except ImportError as error:
        raise ImportError("a DataFrame needs pandas; install it with: pip install pandas") from error
    module: ModuleType = pandas
    return module
