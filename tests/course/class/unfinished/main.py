"""A synthetic submission: it greets and shows a fleet, with equal size chances, and stops there."""

import random
import sys

random.seed(sys.argv[2])
sea = [["."] * 10 for _ in range(10)]
for letter in "ABCDEFGH":
    size = random.randint(2, 4)
    cells = [(10, 10)]
    while any(r > 9 or c > 9 or sea[r][c] != "." for r, c in cells):
        row, column, down = random.randint(0, 9), random.randint(0, 9), random.randint(0, 1)
        cells = [(row + i * down, column + i * (1 - down)) for i in range(size)]
    for r, c in cells:
        sea[r][c] = letter

print("Welcome to the Ship Sinking Game!")
print("Destroy 8 ships before you miss 12 times.")
input("Hide the ships? (y = play mode, n = cheat mode): ")
print("\n  0 1 2 3 4 5 6 7 8 9")
for number, symbols in enumerate(sea):
    print(number, *symbols)
