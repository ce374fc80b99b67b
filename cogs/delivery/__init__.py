"""This package writes the messages that are not answers to a press, and paces the requests for them."""
