"""How texts group, and what words part two authors."""
