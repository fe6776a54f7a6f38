"""How texts group, what words part two authors, and who wrote which part of a text."""
