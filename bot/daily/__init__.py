"""The daily deal: the same three deals, against the same replies, for everyone in a server."""
