-- Each message that Invite has made, until it is deleted. The outbox knows the message's id.
CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    match_id   INTEGER NOT NULL
) STRICT;

-- Each time that someone was lately called to a lobby. People are known by a checksum of their Discord id.
CREATE TABLE lobby_calls (
    member        INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    match_id      INTEGER NOT NULL,
    at            INTEGER NOT NULL,
    inviter       INTEGER,  -- null for a table ping or a rematch
    invitation_id INTEGER
) STRICT;
CREATE INDEX lobby_calls_by_member ON lobby_calls (member);
CREATE INDEX lobby_calls_by_inviter ON lobby_calls (inviter) WHERE inviter IS NOT NULL
