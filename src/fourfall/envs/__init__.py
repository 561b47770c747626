"""Reinforcement-learning environments, for PettingZoo and Gymnasium. They need the extra `rl`.

Importing this registers "ConnectFour-v0" and "Tetris-v0" with Gymnasium.
"""

try:
    import gymnasium

    from fourfall.envs.two_players import connect4_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "fourfall.envs needs Gymnasium and PettingZoo. "
        'In fourfall\'s folder, run: pip install ".[rl]"',
        name=error.name,
    ) from error

__all__ = ["connect4_env"]

gymnasium.register(
    "ConnectFour-v0",
    "fourfall.envs.connect4:ConnectFourEnv",
    vector_entry_point="fourfall.envs.connect4_batched:BatchedConnectFourEnv",
)
gymnasium.register(
    "Tetris-v0",
    "fourfall.envs.tetris:TetrisEnv",
    vector_entry_point="fourfall.envs.tetris_batched:BatchedTetrisEnv",
    max_episode_steps=10_000,  # a good agent never tops out
)
