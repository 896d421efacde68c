"""Raise fares a little where drivers are short, and send for the nearest spare ones."""
import json
import sys

for line in sys.stdin:
    state = json.loads(line)
    if "city" in state:  # only the first line has it
        city = state["city"]["zones"]
    zones = state["zones"]
    short = {name: max(z["riders"] - z["drivers"], 0) for name, z in zones.items()}
    surge = {name: min(1.3, z["surge_cap"]) for name, z in zones.items() if short[name]}
    moves = []
    for name, zone in zones.items():
        spare, roads = zone["movable"], city[name]["drive"]
        for to in sorted(roads, key=roads.get):
            if n := min(spare, short[to]):
                moves.append({"from": name, "to": to, "drivers": n})
                spare, short[to] = spare - n, short[to] - n
    print(json.dumps({"surge": surge, "moves": moves}), flush=True)
