-- Saved tables go from format 1 to 2. A state that is not JSON is left as it is, and is set aside when it is read.

-- The oldest saves have no record of absences, so they take it from their stored rounds.
UPDATE matches SET state = json_set(
    state,
    '$.departed', json('[]'),
    '$.opener', (
        SELECT json_extract(value, '$.person') FROM json_each(state, '$.players')
        WHERE type = 'object' AND json_extract(value, '$.number') = 0
    ),
    '$.players', json((
        SELECT json_group_array(json_set(
            player.value,
            '$.first_round', coalesce(
                (SELECT min(number) FROM rounds JOIN placings ON round_id = rounds.id
                 WHERE match_id = matches.id AND placings.player = json_extract(player.value, '$.number')),
                json_extract(state, '$.match.rounds_played') + 1
            ),
            '$.missed',
                (SELECT coalesce(sum(absent), 0) FROM rounds JOIN placings ON round_id = rounds.id
                 WHERE match_id = matches.id AND placings.player = json_extract(player.value, '$.number')),
            '$.vacancy', CASE
                WHEN json_extract(player.value, '$.presence') != 'vacated' THEN NULL
                WHEN json_extract(player.value, '$.person') IN (SELECT value FROM json_each(state, '$.removed'))
                THEN 'removed' ELSE 'left'
            END
        ))
        FROM json_each(state, '$.players') AS player WHERE player.type = 'object'
    ))
)
WHERE version = 1 AND iif(json_valid(state), json_type(state) = 'object' AND json_type(state, '$.departed') IS NULL, 0);

-- What only a tournament's table or a practice table uses gets a part of its own. `json_patch` drops the nulls.
UPDATE matches SET version = 2, state = iif(
    json_valid(state),
    json_set(
        json_remove(
            state, '$.tournament_id', '$.held', '$.out_of_time', '$.earned_seconds',
            '$.given', '$.tag', '$.earlier_place', '$.moves_seen', '$.declined'
        ),
        '$.tournament', json_patch('{}', json_object(
            'id', json_extract(state, '$.tournament_id'),
            'held', json_extract(state, '$.held'),
            'ended_early', json_extract(state, '$.out_of_time'),
            'earned_seconds', json_extract(state, '$.earned_seconds')
        )),
        '$.practice', json_patch('{}', json_object(
            'given', json_extract(state, '$.given'),
            'tag', json_extract(state, '$.tag'),
            'earlier_place', json_extract(state, '$.earlier_place'),
            'moves_seen', json_extract(state, '$.moves_seen'),
            'declined', json_extract(state, '$.declined')
        ))
    ),
    state
)
WHERE version = 1
