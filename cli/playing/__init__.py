"""What a person does at this keyboard: the menu, a game here, a visit to a hall."""
