CREATE TABLE public.piggyrules_games (
    serial bigint NOT NULL,
    id text NOT NULL,
    finished boolean NOT NULL,
    moves bigint NOT NULL,
    version bigint NOT NULL,
    rewound_at bigint NOT NULL,
    round_at bigint NOT NULL
);
CREATE SEQUENCE public.piggyrules_games_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.piggyrules_games_serial_seq OWNED BY public.piggyrules_games.serial;
CREATE TABLE public.piggyrules_lines (
    game bigint NOT NULL,
    number integer NOT NULL,
    line text NOT NULL,
    state text
);
CREATE TABLE public.piggyrules_version (
    version integer NOT NULL
);
ALTER TABLE ONLY public.piggyrules_games ALTER COLUMN serial SET DEFAULT nextval('public.piggyrules_games_serial_seq'::regclass);
INSERT INTO public.piggyrules_games VALUES (1, '11e7854f611bbff46ecc87b58ae33c17', true, 32, 32, 0, 0);
INSERT INTO public.piggyrules_games VALUES (2, 'beb781ea26e6667c505d386588d5cafd', true, 71, 71, 0, 66);
INSERT INTO public.piggyrules_games VALUES (3, '0a4acc6c17fd9df20dc31a1ef1ebfd46', true, 1, 1, 0, 0);
INSERT INTO public.piggyrules_lines VALUES (1, 0, '{"format": "piggyrules-log", "version": 1, "variant": {"game": "whistle", "name": "whistle-strict", "track": 24, "feed_boxes": [0, 12], "piglets": 4, "apples_per_box": 8, "apples_to_win": 4, "cards": [1, 2, 3, 4, 5, 6], "guess_revealed": false, "max_cards_per_turn": 5}, "players": 3, "options": {"first_player": 2, "starts": [12, 0, 12], "spares": [3]}, "names": ["Ann", "Ben", "Cleo"]}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 1, '{"action": "lay", "player": 2, "card": 4, "meta": {"at": 1.5, "by": "Ros\u00e9"}}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 2, '{"action": "guess", "player": 0, "number": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 3, '{"action": "lay", "player": 0, "card": 2, "meta": {}}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 4, '{"action": "guess", "player": 1, "number": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 5, '{"action": "whistle", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 6, '{"action": "lay", "player": 0, "card": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 7, '{"action": "guess", "player": 1, "number": 6}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 8, '{"action": "whistle", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 9, '{"action": "lay", "player": 0, "card": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 10, '{"action": "guess", "player": 1, "number": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 11, '{"action": "end_turn", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 12, '{"action": "lay", "player": 1, "card": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 13, '{"action": "guess", "player": 2, "number": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 14, '{"action": "end_turn", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 15, '{"action": "lay", "player": 2, "card": 6}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 16, '{"action": "guess", "player": 0, "number": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 17, '{"action": "end_turn", "player": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 18, '{"action": "lay", "player": 0, "card": 6}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 19, '{"action": "guess", "player": 1, "number": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 20, '{"action": "whistle", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 21, '{"action": "lay", "player": 0, "card": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 22, '{"action": "guess", "player": 1, "number": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 23, '{"action": "whistle", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 24, '{"action": "lay", "player": 0, "card": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 25, '{"action": "guess", "player": 1, "number": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 26, '{"action": "whistle", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 27, '{"action": "lay", "player": 0, "card": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 28, '{"action": "guess", "player": 1, "number": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 29, '{"action": "lay", "player": 1, "card": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 30, '{"action": "guess", "player": 2, "number": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 31, '{"action": "lay", "player": 2, "card": 6}', NULL);
INSERT INTO public.piggyrules_lines VALUES (1, 32, '{"stopped": {"reason": "resigned", "player": 1, "result": {"winners": [0], "scores": [3, 0, 0]}}}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 0, '{"format": "piggyrules-log", "version": 1, "variant": {"game": "pearls", "name": "tiny", "display": 2, "keep": "one", "penalty": true, "joker": null, "cards_in_play": {"2": 4}, "colors": ["blue", "red"], "tiles": [{"pearls": [], "count": 2}, {"pearls": ["blue"], "count": 2}, {"pearls": ["red"], "count": 2}], "cards": [{"pearls": ["blue", "blue", "red"], "points": 2, "count": 2}, {"pearls": ["blue", "red", "red"], "points": 1, "count": 2}]}, "players": 2, "seed": "7"}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 1, '{"action": "dig", "player": 0, "spot": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 2, '{"action": "put_back", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 3, '{"action": "dig", "player": 1, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 4, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 5, '{"action": "dig", "player": 0, "spot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 6, '{"action": "dig", "player": 1, "spot": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 7, '{"action": "put_back", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 8, '{"action": "dig", "player": 0, "spot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 9, '{"action": "put_back", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 10, '{"action": "claim", "player": 1, "slot": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 11, '{"action": "ready", "player": 1, "keep": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 12, '{"action": "ready", "player": 0, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 13, '{"action": "dig", "player": 1, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 14, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 15, '{"action": "dig", "player": 1, "spot": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 16, '{"action": "dig", "player": 0, "spot": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 17, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 18, '{"action": "stow", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 19, '{"action": "claim", "player": 1, "slot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 20, '{"action": "ready", "player": 0, "keep": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 21, '{"action": "ready", "player": 1, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 22, '{"action": "dig", "player": 1, "spot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 23, '{"action": "dig", "player": 0, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 24, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 25, '{"action": "put_back", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 26, '{"action": "dig", "player": 1, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 27, '{"action": "put_back", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 28, '{"action": "dig", "player": 1, "spot": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 29, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 30, '{"action": "dig", "player": 0, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 31, '{"action": "dig", "player": 1, "spot": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 32, '{"action": "stow", "player": 1}', '{"format": "piggyrules-state", "version": 1, "game": "pearls", "variant": {"game": "pearls", "name": "tiny", "display": 2, "keep": "one", "penalty": true, "joker": null, "cards_in_play": {"2": 4}, "colors": ["blue", "red"], "tiles": [{"pearls": [], "count": 2}, {"pearls": ["blue"], "count": 2}, {"pearls": ["red"], "count": 2}], "cards": [{"pearls": ["blue", "blue", "red"], "points": 2, "count": 2}, {"pearls": ["blue", "red", "red"], "points": 1, "count": 2}]}, "players": 2, "seed": "7", "options": {}, "phase": "search", "round": 3, "heap": [null, null, null, [], [], null], "held": [3, null], "troughs": [[["blue"]], [["red"], ["blue"], ["red"]]], "piles": [[{"pearls": ["blue", "blue", "red"], "points": 2}], [{"pearls": ["blue", "red", "red"], "points": 1}]], "draw_pile": [{"pearls": ["blue", "blue", "red"], "points": 2}], "stacks": [[], [{"pearls": ["blue", "red", "red"], "points": 1}]], "waiting": [], "may_keep": []}');
INSERT INTO public.piggyrules_lines VALUES (2, 33, '{"action": "claim", "player": 1, "slot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 34, '{"action": "ready", "player": 0, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 35, '{"action": "ready", "player": 1, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 36, '{"action": "dig", "player": 0, "spot": 5}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 37, '{"action": "stow", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 38, '{"action": "dig", "player": 1, "spot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 39, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 40, '{"action": "dig", "player": 0, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 41, '{"action": "put_back", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 42, '{"action": "dig", "player": 0, "spot": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 43, '{"action": "put_back", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 44, '{"action": "claim", "player": 0, "slot": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 45, '{"action": "ready", "player": 0, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 46, '{"action": "ready", "player": 1, "keep": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 47, '{"action": "dig", "player": 0, "spot": 3}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 48, '{"action": "dig", "player": 1, "spot": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 49, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 50, '{"action": "stow", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 51, '{"action": "dig", "player": 0, "spot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 52, '{"action": "stow", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 53, '{"action": "ready", "player": 1, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 54, '{"action": "ready", "player": 0, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 55, '{"action": "claim", "player": 1, "slot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 56, '{"action": "ready", "player": 1, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 57, '{"action": "ready", "player": 0, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 58, '{"action": "dig", "player": 1, "spot": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 59, '{"action": "dig", "player": 0, "spot": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 60, '{"action": "stow", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 61, '{"action": "stow", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 62, '{"action": "dig", "player": 0, "spot": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 63, '{"action": "dig", "player": 1, "spot": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 64, '{"action": "claim", "player": 0, "slot": 1, "meta": {"tags": ["a", null, true]}}', '{"format": "piggyrules-state", "version": 1, "game": "pearls", "variant": {"game": "pearls", "name": "tiny", "display": 2, "keep": "one", "penalty": true, "joker": null, "cards_in_play": {"2": 4}, "colors": ["blue", "red"], "tiles": [{"pearls": [], "count": 2}, {"pearls": ["blue"], "count": 2}, {"pearls": ["red"], "count": 2}], "cards": [{"pearls": ["blue", "blue", "red"], "points": 2, "count": 2}, {"pearls": ["blue", "red", "red"], "points": 1, "count": 2}]}, "players": 2, "seed": "7", "options": {}, "phase": "tidy", "round": 7, "heap": [[], null, [], ["red"], null, ["red"]], "held": [null, null], "troughs": [[["blue"]], [["blue"]]], "piles": [[{"pearls": ["blue", "blue", "red"], "points": 2}], [{"pearls": ["blue", "blue", "red"], "points": 2}, {"pearls": ["blue", "red", "red"], "points": 1}]], "draw_pile": [], "stacks": [[], [{"pearls": ["blue", "red", "red"], "points": 1}]], "waiting": [0, 1], "may_keep": [0, 1]}');
INSERT INTO public.piggyrules_lines VALUES (2, 65, '{"action": "ready", "player": 0, "keep": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 66, '{"action": "ready", "player": 1, "keep": null}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 67, '{"action": "dig", "player": 0, "spot": 2}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 68, '{"action": "stow", "player": 0}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 69, '{"action": "dig", "player": 1, "spot": 4}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 70, '{"action": "put_back", "player": 1}', NULL);
INSERT INTO public.piggyrules_lines VALUES (2, 71, '{"stopped": {"reason": "timed_out", "player": 0, "result": {"winners": [1], "scores": [0, 1]}}}', NULL);
INSERT INTO public.piggyrules_lines VALUES (3, 0, '{"format": "piggyrules-log", "version": 1, "variant": {"game": "whistle", "name": "whistle", "track": 24, "feed_boxes": [0, 12], "piglets": 4, "apples_per_box": 8, "apples_to_win": 4, "cards": [1, 2, 3, 4, 5, 6], "guess_revealed": true, "max_cards_per_turn": null}, "players": 3, "options": {"first_player": 0, "starts": [0, 12, 0], "spares": [13]}}', NULL);
INSERT INTO public.piggyrules_lines VALUES (3, 1, '{"stopped": {"reason": "abandoned", "player": null, "result": {"winners": [], "scores": [0, 0, 0]}}}', NULL);
INSERT INTO public.piggyrules_version VALUES (1);
SELECT pg_catalog.setval('public.piggyrules_games_serial_seq', 3, true);
ALTER TABLE ONLY public.piggyrules_games
    ADD CONSTRAINT piggyrules_games_id_key UNIQUE (id);
ALTER TABLE ONLY public.piggyrules_games
    ADD CONSTRAINT piggyrules_games_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.piggyrules_lines
    ADD CONSTRAINT piggyrules_lines_pkey PRIMARY KEY (game, number);
CREATE INDEX ix_piggyrules_games_finished ON public.piggyrules_games USING btree (finished);
ALTER TABLE ONLY public.piggyrules_lines
    ADD CONSTRAINT piggyrules_lines_game_fkey FOREIGN KEY (game) REFERENCES public.piggyrules_games(serial);
