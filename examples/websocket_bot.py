"""A bot that needs only a WebSocket and JSON. It plays one game of Quick Match.

python websocket_bot.py HOST[:PORT] NAME [ROOM]

With a room's code it joins that room. Without one, it plays against one of the hall's bots.
"""

import json
import sys

from websockets.sync.client import ClientConnection, connect


def send(hall: ClientConnection, **message: object) -> None:
    hall.send(json.dumps(message))


def choose(view: dict, legal: list[dict]) -> dict:
    suits = [card[-1] for card in view["hand"]]
    if legal[0]["type"] == "discard":
        return min(legal, key=lambda action: suits.count(action["card"][-1]))
    wanted = view["discards"] and suits.count(view["discards"][-1][-1]) >= 3
    return {"type": "take" if wanted else "draw"}


def play(hall: ClientConnection) -> None:
    answered = None
    for message in map(json.loads, hall):
        if message["type"] == "room" and message["game"] != "quick-match":
            sys.exit("This bot plays only Quick Match.")
        elif message["type"] == "state" and message["result"]:
            print("Winners:", [message["names"][seat] for seat in message["result"]["winners"]])
            return
        elif message["type"] == "state" and message["prompt"] not in (None, answered):
            answered = message["prompt"]
            action = choose(message["view"], message["legal"])
            send(hall, type="act", prompt=answered, action=action)
        elif message.get("code") not in (None, "stale", "not_your_turn"):
            sys.exit(message["message"])
    sys.exit("The hall has gone.")


def main(address: str, name: str, room: str = "") -> None:
    has_port = ":" in address.rpartition("]")[2]
    with connect(f"ws://{address}{'' if has_port else ':2424'}/ws", proxy=None) as hall:
        send(hall, type="hello", protocol=1, name=name, bot=True)
        if room:
            send(hall, type="join", room=room)
        else:
            send(hall, type="create", game="quick-match")
            send(hall, type="add_bot", level="easy")
            send(hall, type="start")
        play(hall)


if __name__ == "__main__":
    main(*sys.argv[1:])
