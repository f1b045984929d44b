SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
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
INSERT INTO public.piggyrules_games VALUES
	(1, '4a3064f5216bf576365c569d2412962f', true, 32, 32, 0, 0),
	(2, '7454804b4b7e30347d6b1ca303087d44', false, 70, 81, 51, 77);
INSERT INTO public.piggyrules_lines VALUES
	(1, 0, '{"format": "piggyrules-log", "version": 1, "variant": {"game": "whistle", "name": "whistle-strict", "track": 24, "feed_boxes": [0, 12], "piglets": 4, "apples_per_box": 8, "apples_to_win": 4, "cards": [1, 2, 3, 4, 5, 6], "guess_revealed": false, "max_cards_per_turn": 5}, "players": 3, "options": {"first_player": 2, "starts": [12, 0, 12], "spares": [3]}, "names": ["Ros\u00e9", "Ben \ud83d\udc37", "Cleo"], "meta": {"table": 7, "tags": ["a", 1.5, null, true]}}', NULL),
	(1, 1, '{"action": "lay", "player": 2, "card": 4}', NULL),
	(1, 2, '{"action": "guess", "player": 0, "number": 4}', NULL),
	(1, 3, '{"action": "lay", "player": 0, "card": 2}', NULL),
	(1, 4, '{"action": "guess", "player": 1, "number": 5}', NULL),
	(1, 5, '{"action": "whistle", "player": 0}', NULL),
	(1, 6, '{"action": "lay", "player": 0, "card": 1}', NULL),
	(1, 7, '{"action": "guess", "player": 1, "number": 6}', NULL),
	(1, 8, '{"action": "whistle", "player": 0}', NULL),
	(1, 9, '{"action": "lay", "player": 0, "card": 4}', NULL),
	(1, 10, '{"action": "guess", "player": 1, "number": 5}', NULL),
	(1, 11, '{"action": "end_turn", "player": 0}', NULL),
	(1, 12, '{"action": "lay", "player": 1, "card": 3}', NULL),
	(1, 13, '{"action": "guess", "player": 2, "number": 4}', NULL),
	(1, 14, '{"action": "end_turn", "player": 1}', NULL),
	(1, 15, '{"action": "lay", "player": 2, "card": 6}', NULL),
	(1, 16, '{"action": "guess", "player": 0, "number": 5}', NULL),
	(1, 17, '{"action": "end_turn", "player": 2}', NULL),
	(1, 18, '{"action": "lay", "player": 0, "card": 6}', NULL),
	(1, 19, '{"action": "guess", "player": 1, "number": 5}', NULL),
	(1, 20, '{"action": "whistle", "player": 0}', NULL),
	(1, 21, '{"action": "lay", "player": 0, "card": 2}', NULL),
	(1, 22, '{"action": "guess", "player": 1, "number": 4}', NULL),
	(1, 23, '{"action": "whistle", "player": 0}', NULL),
	(1, 24, '{"action": "lay", "player": 0, "card": 5}', NULL),
	(1, 25, '{"action": "guess", "player": 1, "number": 4}', NULL),
	(1, 26, '{"action": "whistle", "player": 0}', NULL),
	(1, 27, '{"action": "lay", "player": 0, "card": 4}', NULL),
	(1, 28, '{"action": "guess", "player": 1, "number": 4}', NULL),
	(1, 29, '{"action": "lay", "player": 1, "card": 4}', NULL),
	(1, 30, '{"action": "guess", "player": 2, "number": 4}', NULL),
	(1, 31, '{"action": "lay", "player": 2, "card": 6}', NULL),
	(1, 32, '{"action": "guess", "player": 0, "number": 6}', '{"format": "piggyrules-state", "version": 1, "game": "whistle", "variant": {"game": "whistle", "name": "whistle-strict", "track": 24, "feed_boxes": [0, 12], "piglets": 4, "apples_per_box": 8, "apples_to_win": 4, "cards": [1, 2, 3, 4, 5, 6], "guess_revealed": false, "max_cards_per_turn": 5}, "players": 3, "seed": null, "options": {"first_player": 2, "starts": [12, 0, 12], "spares": [3]}, "phase": "over", "active": 2, "positions": [13, 8, 21], "apples": [4, 0, 0], "boxes": [6, 6], "revealed": [], "laid": null}'),
	(2, 0, '{"format": "piggyrules-log", "version": 1, "variant": {"game": "pearls", "name": "tiny", "display": 2, "keep": "one", "penalty": true, "joker": null, "cards_in_play": {"2": 4}, "colors": ["blue", "red"], "tiles": [{"pearls": [], "count": 2}, {"pearls": ["blue"], "count": 2}, {"pearls": ["red"], "count": 2}], "cards": [{"pearls": ["blue", "blue", "red"], "points": 2, "count": 2}, {"pearls": ["blue", "red", "red"], "points": 1, "count": 2}]}, "players": 2, "seed": "7", "names": ["Ros\u00e9", "Ben \ud83d\udc37"], "meta": {"table": 7, "tags": ["a", 1.5, null, true]}}', NULL),
	(2, 1, '{"action": "dig", "player": 0, "spot": 2}', NULL),
	(2, 2, '{"action": "put_back", "player": 0}', NULL),
	(2, 3, '{"action": "dig", "player": 1, "spot": 3}', NULL),
	(2, 4, '{"action": "stow", "player": 1}', NULL),
	(2, 5, '{"action": "dig", "player": 0, "spot": 1}', NULL),
	(2, 6, '{"action": "dig", "player": 1, "spot": 5}', NULL),
	(2, 7, '{"action": "put_back", "player": 0}', NULL),
	(2, 8, '{"action": "dig", "player": 0, "spot": 1}', NULL),
	(2, 9, '{"action": "put_back", "player": 0}', NULL),
	(2, 10, '{"action": "claim", "player": 1, "slot": 0}', NULL),
	(2, 11, '{"action": "ready", "player": 1, "keep": 0}', NULL),
	(2, 12, '{"action": "ready", "player": 0, "keep": null}', NULL),
	(2, 13, '{"action": "dig", "player": 1, "spot": 3}', NULL),
	(2, 14, '{"action": "stow", "player": 1}', NULL),
	(2, 15, '{"action": "dig", "player": 1, "spot": 4}', NULL),
	(2, 16, '{"action": "dig", "player": 0, "spot": 0}', NULL),
	(2, 17, '{"action": "stow", "player": 1}', NULL),
	(2, 18, '{"action": "stow", "player": 0}', NULL),
	(2, 19, '{"action": "claim", "player": 1, "slot": 1}', NULL),
	(2, 20, '{"action": "ready", "player": 0, "keep": 0}', NULL),
	(2, 21, '{"action": "ready", "player": 1, "keep": null}', NULL),
	(2, 22, '{"action": "dig", "player": 1, "spot": 1}', NULL),
	(2, 23, '{"action": "dig", "player": 0, "spot": 3}', NULL),
	(2, 24, '{"action": "stow", "player": 1}', NULL),
	(2, 25, '{"action": "put_back", "player": 0}', NULL),
	(2, 26, '{"action": "dig", "player": 1, "spot": 3}', NULL),
	(2, 27, '{"action": "put_back", "player": 1}', NULL),
	(2, 28, '{"action": "dig", "player": 1, "spot": 0}', NULL),
	(2, 29, '{"action": "stow", "player": 1}', NULL),
	(2, 30, '{"action": "dig", "player": 0, "spot": 3}', NULL),
	(2, 31, '{"action": "dig", "player": 1, "spot": 2}', NULL),
	(2, 32, '{"action": "stow", "player": 1}', '{"format": "piggyrules-state", "version": 1, "game": "pearls", "variant": {"game": "pearls", "name": "tiny", "display": 2, "keep": "one", "penalty": true, "joker": null, "cards_in_play": {"2": 4}, "colors": ["blue", "red"], "tiles": [{"pearls": [], "count": 2}, {"pearls": ["blue"], "count": 2}, {"pearls": ["red"], "count": 2}], "cards": [{"pearls": ["blue", "blue", "red"], "points": 2, "count": 2}, {"pearls": ["blue", "red", "red"], "points": 1, "count": 2}]}, "players": 2, "seed": "7", "options": {}, "phase": "search", "round": 3, "heap": [null, null, null, [], [], null], "held": [3, null], "troughs": [[["blue"]], [["red"], ["blue"], ["red"]]], "piles": [[{"pearls": ["blue", "blue", "red"], "points": 2}], [{"pearls": ["blue", "red", "red"], "points": 1}]], "draw_pile": [{"pearls": ["blue", "blue", "red"], "points": 2}], "stacks": [[], [{"pearls": ["blue", "red", "red"], "points": 1}]], "waiting": [], "may_keep": []}'),
	(2, 33, '{"action": "claim", "player": 1, "slot": 1}', NULL),
	(2, 34, '{"action": "ready", "player": 0, "keep": null}', NULL),
	(2, 35, '{"action": "ready", "player": 1, "keep": null}', NULL),
	(2, 36, '{"action": "dig", "player": 0, "spot": 5}', NULL),
	(2, 37, '{"action": "stow", "player": 0}', NULL),
	(2, 38, '{"action": "dig", "player": 1, "spot": 1}', NULL),
	(2, 39, '{"action": "stow", "player": 1}', NULL),
	(2, 40, '{"action": "dig", "player": 0, "spot": 3}', NULL),
	(2, 41, '{"action": "put_back", "player": 0}', NULL),
	(2, 42, '{"action": "dig", "player": 0, "spot": 2}', NULL),
	(2, 43, '{"action": "put_back", "player": 0}', NULL),
	(2, 44, '{"action": "claim", "player": 0, "slot": 0}', NULL),
	(2, 45, '{"action": "ready", "player": 0, "keep": null}', NULL),
	(2, 46, '{"action": "ready", "player": 1, "keep": 0}', NULL),
	(2, 47, '{"action": "dig", "player": 0, "spot": 3}', NULL),
	(2, 48, '{"action": "dig", "player": 1, "spot": 2}', NULL),
	(2, 49, '{"action": "stow", "player": 1}', NULL),
	(2, 50, '{"action": "stow", "player": 0}', NULL),
	(2, 51, '{"action": "dig", "player": 0, "spot": 1}', NULL),
	(2, 52, '{"action": "stow", "player": 0}', NULL),
	(2, 53, '{"action": "ready", "player": 1, "keep": null}', NULL),
	(2, 54, '{"action": "ready", "player": 0, "keep": null}', NULL),
	(2, 55, '{"action": "claim", "player": 1, "slot": 1}', NULL),
	(2, 56, '{"action": "ready", "player": 1, "keep": null}', NULL),
	(2, 57, '{"action": "ready", "player": 0, "keep": null}', NULL),
	(2, 58, '{"action": "dig", "player": 1, "spot": 1}', NULL),
	(2, 59, '{"action": "dig", "player": 0, "spot": 4}', NULL),
	(2, 60, '{"action": "stow", "player": 0}', NULL),
	(2, 61, '{"action": "stow", "player": 1}', NULL),
	(2, 62, '{"action": "dig", "player": 0, "spot": 2}', NULL),
	(2, 63, '{"action": "dig", "player": 1, "spot": 0}', NULL),
	(2, 64, '{"action": "claim", "player": 0, "slot": 1}', '{"format": "piggyrules-state", "version": 1, "game": "pearls", "variant": {"game": "pearls", "name": "tiny", "display": 2, "keep": "one", "penalty": true, "joker": null, "cards_in_play": {"2": 4}, "colors": ["blue", "red"], "tiles": [{"pearls": [], "count": 2}, {"pearls": ["blue"], "count": 2}, {"pearls": ["red"], "count": 2}], "cards": [{"pearls": ["blue", "blue", "red"], "points": 2, "count": 2}, {"pearls": ["blue", "red", "red"], "points": 1, "count": 2}]}, "players": 2, "seed": "7", "options": {}, "phase": "tidy", "round": 7, "heap": [[], null, [], ["red"], null, ["red"]], "held": [null, null], "troughs": [[["blue"]], [["blue"]]], "piles": [[{"pearls": ["blue", "blue", "red"], "points": 2}], [{"pearls": ["blue", "blue", "red"], "points": 2}, {"pearls": ["blue", "red", "red"], "points": 1}]], "draw_pile": [], "stacks": [[], [{"pearls": ["blue", "red", "red"], "points": 1}]], "waiting": [0, 1], "may_keep": [0, 1]}'),
	(2, 65, '{"action": "ready", "player": 0, "keep": 0}', NULL),
	(2, 66, '{"action": "ready", "player": 1, "keep": null}', NULL),
	(2, 67, '{"action": "dig", "player": 0, "spot": 2}', NULL),
	(2, 68, '{"action": "stow", "player": 0}', NULL),
	(2, 69, '{"action": "dig", "player": 1, "spot": 4}', NULL),
	(2, 70, '{"action": "put_back", "player": 1}', NULL);
INSERT INTO public.piggyrules_version VALUES
	(1);
SELECT pg_catalog.setval('public.piggyrules_games_serial_seq', 2, true);
ALTER TABLE ONLY public.piggyrules_games
    ADD CONSTRAINT piggyrules_games_id_key UNIQUE (id);
ALTER TABLE ONLY public.piggyrules_games
    ADD CONSTRAINT piggyrules_games_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.piggyrules_lines
    ADD CONSTRAINT piggyrules_lines_pkey PRIMARY KEY (game, number);
CREATE INDEX ix_piggyrules_games_finished ON public.piggyrules_games USING btree (finished);
ALTER TABLE ONLY public.piggyrules_lines
    ADD CONSTRAINT piggyrules_lines_game_fkey FOREIGN KEY (game) REFERENCES public.piggyrules_games(serial);
