// A synthetic, correct game in its own words. The tests change its numbers, and give it habits and faults.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { ROWS = 10, COLUMNS = 10, SHIPS = 8, MISSES = 12 };
static const int CHANCES[7] = {[2] = 20, [3] = 30, [4] = 50};
enum { FIRST = 0, QUIT = -1 };

static char owner[ROWS][COLUMNS], mark[ROWS][COLUMNS];
static int length[SHIPS], hits[SHIPS], shots, misses, sunk;

static char *ask(const char *question) {
    static char line[200];
    printf("%s: ", question);
    fflush(stdout);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    line[strcspn(line, "\n")] = 0;
    return line;
}

static int coordinate(const char *name, int side) {
    for (;;) {
        char *end, *line = ask(name);
        if (!strcmp(line, "q") || !strcmp(line, "Q")) return QUIT;
        long number = strtol(line, &end, 10);
        if (end != line && !*end && number >= FIRST && number < FIRST + side) return number - FIRST;
        puts("That is not on the sea.");
    }
}

static int fits(int row, int column, int down, int size) {
    for (int step = 0; step < size; step++) {
        int r = row + down * step, c = column + !down * step;
        if (r >= ROWS || c >= COLUMNS) return 0;
        if (owner[r][c]) return 0;
    }
    return 1;
}

static void place(int ship) {
    int size = 0, row, column, down;
    for (int roll = rand() % 100; roll >= 0; roll -= CHANCES[size]) size++;
    do {
        row = rand() % ROWS, column = rand() % COLUMNS, down = rand() % 2;
    } while (!fits(row, column, down, size));
    for (int step = 0; step < size; step++) owner[row + down * step][column + !down * step] = 'A' + ship;
    length[ship] = size;
}

static void draw(int cheat) {
    printf("\n  ");
    for (int c = 0; c < COLUMNS; c++) printf("%3d", FIRST + c);
    printf("\n");
    for (int r = 0; r < ROWS; r++) {
        printf("%2d", FIRST + r);
        for (int c = 0; c < COLUMNS; c++) {
            char sign = mark[r][c] ? mark[r][c] : cheat && owner[r][c] ? owner[r][c] : '.';
            printf("%3c", sign);
        }
        putchar('\n');
    }
    // The sea ends here.
}

static void fire(int row, int column) {
    shots++;
    if (!owner[row][column] || mark[row][column]) {
        if (!mark[row][column]) mark[row][column] = 'x';
        misses++;
        puts("Splash.");
        return;
    }
    int ship = owner[row][column] - 'A';
    mark[row][column] = '*';
    if (++hits[ship] == length[ship]) sunk++;
    printf("Ship %c has %d hits.\n", 'A' + ship, hits[ship]);
    puts(hits[ship] == length[ship] ? "It goes down." : "It is still afloat.");
}

static void play(void) {
    for (int ship = 0; ship < SHIPS; ship++) place(ship);
    char *mode = ask("Hide the ships");
    int cheat = strcmp(mode, "y") && strcmp(mode, "Y");
    while (sunk < SHIPS && misses < MISSES) {
        draw(cheat);
        int row = coordinate("Row", ROWS);
        int column = row == QUIT ? QUIT : coordinate("Column", COLUMNS);
        if (column == QUIT) {
            draw(1);
            printf("You leave after %d shots.\n", shots);
            return;
        }
        fire(row, column);
    }
    if (sunk == SHIPS) printf("You win with %d shots.\n", shots);
    else printf("You lose with %d misses in %d shots.\n", misses, shots);
}

int main(void) {
    srand(time(NULL));
    play();
    return 0;
}
