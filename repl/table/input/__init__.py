"""What a person types: commands, answers and completion."""
