"""Every limit that a hall sets."""

FRAME_TO_HALL = 64 * 1024
FRAME_FROM_HALL = 1024 * 1024
CONTAINERS = 1000  # maps, their keys and lists in a frame to the hall
UNREAD_OUTPUT = 1024 * 1024

NAME = 24
CHAT_LINE = 500
SALT = 256
# Passwords, and what is looked up. Normalising a frame full of accents would take seconds.
OTHER_TEXT = 1000

HELLO_SECONDS = 10
PING_SECONDS = 5
SILENT_SECONDS = 15
PAUSED_SECONDS = 24 * 3600
HOLD_SECONDS = 5 * 60
# "Play now" gives up on a room whose owner has kept guests waiting for so long.
WAITING_SECONDS = 120

REQUESTS_A_SECOND = 100
REQUEST_BURST = 200
CHAT_A_SECOND = 5
WRONG_PASSWORDS_A_MINUTE = 10

CONNECTIONS = 20_000
CONNECTIONS_AN_ADDRESS = 256
HANDSHAKES_A_SECOND = 20  # for each address, after as many as it may have connections
ROOMS = 20_000
ROOMS_LEFT_AN_ADDRESS = 256  # with none of their players connected
STORED_AN_HOUR = 32 * 1024 * 1024  # for each address, and as much again saved up
WATCHERS = 100
BARRED = 100

ROOMS_LISTED = 200
RECORDS_LISTED = 200
TALLY_ROWS = 20
REPLAY_STEPS = 50
WRONG_ANSWERS_KEPT = 100  # for each seat in a game
WRONG_ANSWERS_OVER_BUDGET = 10  # from an address that has stored too much

MEETS = 20  # open at once
MEMBERS = 200  # of a meet, and names on a roster
ROSTER_NAME = 100
TITLE = 60  # of a meet, and the name of a class
MEET_MINUTES = 600
MEET_GAMES = 20
MEETS_LISTED = 100
PEOPLE_LISTED = 500
TICKET_SECONDS = 10 * 60
READMIT_SECONDS = 2 * 60
