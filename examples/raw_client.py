"""A whole cardhall client in nothing but socket and msgpack. It plays one game.

python raw_client.py HOST[:PORT] NAME quick-match|twenty-four [SEATS]
"""

import socket
import sys
from itertools import permutations, product

import msgpack

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def send(hall: socket.socket, **message: object) -> None:
    body = msgpack.packb(message)
    hall.sendall(len(body).to_bytes(4, "big") + body)


def choose(view: dict, legal: list[dict]) -> dict:
    if view["game"] == "quick-match":
        suits = [card[-1] for card in view["hand"]]
        if legal[0]["type"] == "discard":
            return min(legal, key=lambda action: suits.count(action["card"][-1]))
        wanted = view["discards"] and suits.count(view["discards"][-1][-1]) >= 3
        return {"type": "take" if wanted else "draw"}
    if not view["cards"]:
        return {"type": "draw"}
    # It tries only sums and differences, and gives up on the rest.
    for values in permutations(RANKS.index(card[:-1]) + 1 for card in view["cards"]):
        for signs in product((1, -1), repeat=3):
            terms = [value * sign for value, sign in zip(values, (1, *signs), strict=True)]
            if sum(terms) == 24:
                return {"type": "answer", "text": "".join(f"{term:+}" for term in terms)[1:]}
    return {"type": "pass"}


def main(address: str, name: str, game: str, seats: str = "2") -> None:
    host, _, port = address.partition(":")
    hall = socket.create_connection((host, int(port or 2424)))
    send(hall, type="hello", protocol=1, name=name, bot=True)
    send(hall, type="sit", game=game, seats=int(seats))
    stream, answered = hall.makefile("rb"), None
    while header := stream.read(4):
        message = msgpack.unpackb(stream.read(int.from_bytes(header, "big")))
        if message["type"] == "room":
            full = len(message["seats"]) >= int(seats)
            if full and message["status"] != "playing" and message["you"] == message["owner"]:
                send(hall, type="start")
        elif message["type"] == "state" and message["result"]:
            print("Winners:", [message["names"][seat] for seat in message["result"]["winners"]])
            return
        elif message["type"] == "state" and message["prompt"] not in (None, answered):
            answered = message["prompt"]
            action = choose(message["view"], message["legal"])
            send(hall, type="act", prompt=answered, action=action)
        elif message.get("code") not in (None, "stale", "not_your_turn", "already_started"):
            sys.exit(message["message"])
    sys.exit("The hall has gone.")


if __name__ == "__main__":
    main(*sys.argv[1:])
