// A synthetic submission: global arrays, scanf tokens, srand(time(NULL)), a sea without spaces, X for a miss, exit status 1 after a loss.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define N 10
#define SHIPS 8

int sea[N][N]; /* 0 is water, otherwise the ship's number */
int shot[N][N];
int size[20], hits[20];
int shots, misses, sunk;

void place(int s) {
    int p = rand() % 10;
    size[s] = p < 2 ? 2 : p < 5 ? 3 : 4;
    while (1) {
        int down = rand() % 2, across = !down, ok = 1;
        int r = rand() % N, c = rand() % N;
        if (down && r + size[s] > N) continue;
        if (across && c + size[s] > N) continue;
        for (int i = 0; i < size[s]; i++)
            if (sea[r + i * down][c + i * across]) ok = 0;
        if (!ok) continue;
        for (int i = 0; i < size[s]; i++)
            sea[r + i * down][c + i * across] = s;
        return;
    }
}

char letter(int s) { return 'A' + s - 1; }

void show(int cheat) {
    printf("\n 0123456789\n");
    for (int r = 0; r < N; r++) {
        printf("%d", r);
        for (int c = 0; c < N; c++) {
            if (shot[r][c]) putchar(sea[r][c] ? '*' : 'X');
            else if (cheat && sea[r][c]) putchar(letter(sea[r][c]));
            else putchar('.');
        }
        putchar('\n');
    }
}

/* returns -1 for quit */
int ask(const char *what) {
    char word[32], *end;
    while (1) {
        printf("Enter %s: ", what);
        fflush(stdout);
        if (scanf("%31s%*[^ \t\n]", word) != 1) exit(2);
        if (!strcmp(word, "q") || !strcmp(word, "Q")) return -1;
        long v = strtol(word, &end, 10);
        if (*end == '\0' && v >= 0 && v < N) return v;
        printf("Invalid input!\n");
    }
}

int main(void) {
    char mode[32];
    srand(time(NULL));
    for (int s = 1; s <= SHIPS; s++) place(s);
    printf("Play mode (y/n)? ");
    fflush(stdout);
    if (scanf("%31s%*[^ \t\n]", mode) != 1) return 2;
    int cheat = strcmp(mode, "y") && strcmp(mode, "Y");
    while (1) {
        show(cheat);
        int row = ask("row");
        if (row == -1) break;
        int col = ask("column");
        if (col == -1) break;
        int s = sea[row][col];
        if (shot[row][col]) { printf("Already tried.\n"); continue; }
        shot[row][col] = 1;
        shots++;
        if (s == 0) {
            misses++;
            printf("MISS\n");
        } else if (++hits[s] < size[s]) {
            printf("HIT ship %c, hits: %d\n", letter(s), hits[s]);
        } else {
            sunk++;
            printf("DESTROYED ship %c, hits: %d\n", letter(s), hits[s]);
        }
        if (sunk == SHIPS) {
            printf("YOU WIN! Shots: %d\n", shots);
            return 0;
        }
        if (misses == 12) {
            printf("GAME OVER. Misses: %d Shots: %d\n", misses, shots);
            return 1;
        }
    }
    show(1);
    printf("Bye. Shots used: %d\n", shots);
    return 0;
}
