# A synthetic submission: pirate talk, ANSI colour, a cleared screen, a legend, random taunts, a short pause, the sea before the report.
import random
import string
import time

TAUNTS = [
    "Splash! Ye frightened some fish.",
    "Missed! Me parrot aims better.",
    "Nothing but brine, landlubber.",
    "A fine shot, if ye hate water.",
]
COLOURS = {".": "34", "x": "1;37", "*": "1;31"}


class Quit(Exception):
    pass


def paint(text, code):
    return f"\033[{code}m{text}\033[0m"


def make_fleet():
    fleet = {}
    for name in string.ascii_uppercase[:8]:
        size = random.choices([2, 3, 4], weights=[20, 30, 50])[0]
        while True:
            lane, start = random.randrange(10), random.randrange(11 - size)
            cells = [(lane, start + i) for i in range(size)]
            if random.random() < 0.5:
                cells = [(c, r) for r, c in cells]
            if not any(cell in fleet for cell in cells):
                break
        fleet.update(dict.fromkeys(cells, name))
    return fleet


def draw(fleet, fired, reveal):
    def symbol(cell):
        if cell in fired:
            return "*" if cell in fleet else "x"
        return fleet.get(cell, ".") if reveal else "."

    print("\033[2J\033[H" + paint("~~~ THE CRUEL SEA ~~~", "1;36"))
    print("    " + "  ".join(paint(c, "33") for c in range(10)))
    for r in range(10):
        marks = [symbol((r, c)) for c in range(10)]
        print(paint(f"{r:>2}", "33") + "  " + "  ".join(paint(m, COLOURS.get(m, "32")) for m in marks))
    print("Legend:  . uncharted   x miss   * hit   q abandon ship\n")


def ask(axis):
    while True:
        answer = input(paint(f"Which {axis}, captain? ", "1")).strip()
        if answer.lower() == "q":
            raise Quit
        try:
            number = int(answer)
        except ValueError:
            print(paint("That be no number!", "31"))
            continue
        if number in range(10):
            return number
        print(paint("That be off the chart!", "31"))


def main():
    reveal = input("Play fair, matey? [y/N] ").strip().lower() != "y"
    fleet, fired = make_fleet(), set()
    draw(fleet, fired, reveal)
    while True:
        try:
            target = ask("row"), ask("column")
        except Quit:
            draw(fleet, fired, True)
            print(f"Ye fled after {len(fired)} shots, coward.")
            return
        fired.add(target)
        time.sleep(0.015)
        draw(fleet, fired, reveal)
        if target in fleet:
            name = fleet[target]
            hull = {cell for cell in fleet if fleet[cell] == name}
            fate = "Down she goes!" if hull <= fired else "She still floats."
            print(paint(f"BOOM! Hit #{len(hull & fired)} on ship [{name}]. {fate}", "1;32"))
        else:
            print(paint(random.choice(TAUNTS), "35"))
        wasted = len(fired - fleet.keys())
        if fleet.keys() <= fired:
            print(f"Victory! The sea be yours after {len(fired)} shots.")
            return
        if wasted >= 12:
            print(f"Walk the plank! {wasted} misses out of {len(fired)} shots.")
            return


if __name__ == "__main__":
    main()
