"""Try a strategy in every game, and report what was found."""

from . import comparison_view as comparison_view  # Importing a view registers it.
from . import report_view as report_view
