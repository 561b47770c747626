from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_module_is_part_of_an_import_circle():
    """Imports inside a function or under `TYPE_CHECKING` count too."""
    graph = grimp.build_graph("fourfall", cache_dir=None)
    importers = {
        module: graph.find_modules_that_directly_import(module) for module in graph.modules
    }
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(error.args[1]))
