// A synthetic submission: German, structs, getline, box-drawing borders with rule lines, a status line on every turn.
#define _POSIX_C_SOURCE 200809L
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
enum { ENDE = -100, ANZAHL = 8, MAX_DANEBEN = 12 };
typedef struct { char name; int laenge, treffer; } Schiff;
typedef struct { Schiff *schiff; int beschossen; } Feld;
static Schiff flotte[ANZAHL];
static Feld meer[10][10];

static char *lies(const char *frage) {
    static char *text;
    static size_t platz;
    printf("%s » ", frage);
    fflush(stdout);
    if (getline(&text, &platz, stdin) < 0) exit(0);
    text[strcspn(text, "\r\n")] = 0;
    return text;
}

static int koordinate(const char *frage) {
    for (;;) {
        char *t = lies(frage);
        if (strlen(t) == 1 && tolower((unsigned char)t[0]) == 'q') return ENDE;
        if (!*t || t[strspn(t, "0123456789")]) { puts("Das ist keine gültige Zahl."); continue; }
        long wert = strtol(t, NULL, 10);
        if (wert <= 9) return wert;
        puts("Bitte nur Zahlen von 0 bis 9.");
    }
}

static void setze(Schiff *s) {
    static const int laengen[10] = {2, 2, 3, 3, 3, 4, 4, 4, 4, 4};
    s->laenge = laengen[rand() % 10];
    int z, sp, dz, ds, frei;
    do {
        dz = rand() % 2;
        ds = 1 - dz;
        z = rand() % (dz ? 11 - s->laenge : 10);
        sp = rand() % (ds ? 11 - s->laenge : 10);
        frei = 1;
        for (int k = 0; k < s->laenge; k++) frei &= !meer[z + k * dz][sp + k * ds].schiff;
    } while (!frei);
    for (int i = 0; i < s->laenge; i++) meer[z + i * dz][sp + i * ds].schiff = s;
}

static void linie(const char *links, const char *mitte, const char *rechts) {
    printf("   %s", links);
    for (int i = 0; i < 10; i++) printf("───%s", i < 9 ? mitte : rechts);
    puts("");
}

static void zeichne(int offen) {
    printf("   ");
    for (int i = 0; i < 10; i++) printf("  %d ", i);
    puts("");
    linie("┌", "┬", "┐");
    for (int z = 0; z < 10; z++) {
        printf(" %d │", z);
        for (Feld *f = meer[z]; f < meer[z] + 10; f++) {
            char c = offen && f->schiff ? f->schiff->name : '.';
            if (f->beschossen) c = f->schiff ? '*' : 'x';
            printf(" %c │", c);
        }
        puts("");
        if (z < 9) linie("├", "┼", "┤");
    }
    linie("└", "┴", "┘");
}

int main(void) {
    struct timespec jetzt;
    clock_gettime(CLOCK_REALTIME, &jetzt);
    srand(jetzt.tv_nsec ^ jetzt.tv_sec);
    for (int i = 0; i < ANZAHL; i++) { flotte[i].name = "ABCDEFGH"[i]; setze(&flotte[i]); }
    puts("═══ SCHIFFE VERSENKEN ═══");
    char *antwort = lies("Schiffe verstecken? (y = ja)");
    int schummeln = !(strlen(antwort) == 1 && strchr("yY", *antwort));
    int schuesse = 0, daneben = 0, uebrig = ANZAHL;
    while (uebrig > 0 && daneben < MAX_DANEBEN) {
        printf("\nRunde %d | Schiffe übrig: %d | Fehlschüsse: %d/12\n", schuesse + 1, uebrig, daneben);
        zeichne(schummeln);
        int z = koordinate("Zeile");
        int sp = z == ENDE ? ENDE : koordinate("Spalte");
        if (sp == ENDE) {
            zeichne(1);
            printf("Aufgegeben nach %d Schüssen.\n", schuesse);
            return 0;
        }
        Feld *ziel = &meer[z][sp];
        if (ziel->beschossen) { puts("Da warst du schon."); continue; }
        ziel->beschossen = 1;
        schuesse++;
        Schiff *s = ziel->schiff;
        if (!s) { daneben++; puts("Platsch, nur Wasser."); continue; }
        printf("Treffer! Schiff %c wurde %d-mal getroffen.\n", s->name, ++s->treffer);
        if (s->treffer == s->laenge) { uebrig--; puts("Versenkt!"); }
    }
    if (daneben < MAX_DANEBEN) printf("Gewonnen mit %d Schüssen!\n", schuesse);
    else printf("Verloren: %d Schüsse, davon %d daneben.\n", schuesse, daneben);
    return 0;
}
