"""What one server allows. docs/serving.md lists them."""

from typing import Final

TABLES: Final = 200
CONNECTIONS: Final = 2_000  # of any sort
CONNECTIONS_FROM_ONE_ADDRESS: Final = 300
SOCKETS_AT_A_TABLE: Final = 50  # with no seat, and not the host's
TABS: Final = 5  # for one seat, or for the host
GREETING_SECONDS: Final = 10  # to send a request, or a socket's first message
TOKENS: Final = 8  # in one greeting
MESSAGE_BYTES: Final = 4_096
MESSAGES_AT_ONCE: Final = 40
MESSAGES_A_SECOND: Final = 10
UNREAD_BYTES: Final = 8_000_000
CHAT_LINES: Final = 100
TURN_SECONDS: Final = 10  # of processor time in one turn with nobody asked, bots' thinking apart
PICTURE_BYTES: Final = 64_000_000  # of one game's faces, and of all those kept
IDLE_SECONDS: Final = 600  # until a table with nobody at it leaves memory
