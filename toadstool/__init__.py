"""All that a game or a bot imports: `rules`, `game`, `testing` and `client`. None of them needs Django."""
