"""What every worker process loads before it can think. The tests' fork server loads it once."""

from importlib import import_module

from numba.core.registry import cpu_target

for module in (
    "connect4.solving.exact.engine",
    "connect4.solving.general.search",
    "tetris.bot.planner",
    "screens.connect4.jobs",
    "screens.tetris.bot",
):
    import_module(f"fourfall.{module}")
cpu_target.target_context.refresh()
