"""Every limit that a hall sets."""

MAX_REQUEST_BYTES = 64 * 1024
MAX_REPLY_BYTES = 1024 * 1024
MAX_CONTAINERS = 1000  # maps, their keys and lists in a frame to the hall
MAX_UNREAD_BYTES = 1024 * 1024

MAX_NAME_LENGTH = 24
MAX_CHAT_LENGTH = 500
MAX_SALT_LENGTH = 256
# Passwords, and what is looked up. Normalising a frame full of accents would take seconds.
MAX_TEXT_LENGTH = 1000

HELLO_SECONDS = 10
PING_SECONDS = 5
SILENT_SECONDS = 15
PAUSED_SECONDS = 24 * 3600
HOLD_SECONDS = 5 * 60
# "Play now" gives up on a room whose owner has kept guests waiting for so long.
WAITING_SECONDS = 120

REQUESTS_PER_SECOND = 100
REQUEST_BURST = 200
CHATS_PER_SECOND = 5
WRONG_PASSWORDS_PER_MINUTE = 10

MAX_CONNECTIONS = 20_000
CONNECTIONS_PER_ADDRESS = 256
HANDSHAKES_PER_SECOND = 20  # for each address, after as many as it may have connections
MAX_ROOMS = 20_000
EMPTY_ROOMS_PER_ADDRESS = 256  # with none of their players connected
STORED_BYTES_PER_HOUR = 32 * 1024 * 1024  # for each address, and as much again saved up
MAX_WATCHERS = 100
MAX_BARRED = 100

ROOMS_LISTED = 200
RECORDS_LISTED = 200
TALLY_ROWS = 20
REPLAY_STEPS = 50
WRONG_ANSWERS_KEPT = 100  # for each seat in a game
WRONG_ANSWERS_OVER_BUDGET = 10  # from an address that has stored too much

MAX_OPEN_MEETS = 20  # open at once
MAX_MEMBERS = 200  # of a meet, and names on a roster
MAX_ROSTER_NAME_LENGTH = 100
MAX_TITLE_LENGTH = 60  # of a meet, and the name of a class
MAX_MEET_MINUTES = 600
MAX_MEET_GAMES = 20
MEETS_LISTED = 100
PEOPLE_LISTED = 500
TICKET_SECONDS = 10 * 60
READMIT_SECONDS = 2 * 60
