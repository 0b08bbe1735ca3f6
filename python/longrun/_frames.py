"""pandas is optional, and is imported only here."""

from types import ModuleType


def import_pandas() -> ModuleType:
    try:
        import pandas
    except ImportError as error:
        raise ImportError("a DataFrame needs pandas; install it with: pip install pandas") from error
    # Before that, the Series of value_counts() did not say that it holds counts.
    if int(pandas.__version__.split(".")[0]) < 2:
        raise ImportError(f"longrun needs pandas 2 or later, not {pandas.__version__}; "
                          "upgrade it with: pip install --upgrade pandas")
    module: ModuleType = pandas
    return module
