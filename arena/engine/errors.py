class Refusal(Exception):
    """Input that Arena will not take. The message names the cause, for the person who can fix it."""
