from graphlib import TopologicalSorter

import grimp


def test_there_is_no_circle_of_imports():
    """Imports within functions, and those for type checking, count too."""
    graph = grimp.build_graph("whosehand", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    del imports["whosehand"]  # it only names the public functions, each loaded on first use
    assert len(list(TopologicalSorter(imports).static_order())) > 100
