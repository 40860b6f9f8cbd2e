# A synthetic submission: a beginner's flat script in Spanish, two boards, a bad column starts again from the row, the report repeats the coordinates.
from random import randint

barcos = [["."] * 10 for i in range(10)]
visto = [["."] * 10 for i in range(10)]
tamanos = {}
tocados = {}

for letra in "ABCDEFGH":
    dado = randint(1, 100)
    if dado <= 20:
        tam = 2
    elif dado <= 50:
        tam = 3
    else:
        tam = 4
    puesto = False
    while not puesto:
        f = randint(0, 9)
        c = randint(0, 9)
        if randint(0, 1) == 0:
            casillas = [[f, c + i] for i in range(tam)]
        else:
            casillas = [[f + i, c] for i in range(tam)]
        puesto = True
        for a, b in casillas:
            if a > 9 or b > 9 or barcos[a][b] != ".":
                puesto = False
    for a, b in casillas:
        barcos[a][b] = letra
    tamanos[letra] = tam
    tocados[letra] = 0


def mostrar(con_barcos):
    print()
    print("F\\C 0 1 2 3 4 5 6 7 8 9")
    print("   --------------------")
    for i in range(10):
        print(i, "|", end=" ")
        for j in range(10):
            if con_barcos and visto[i][j] == ".":
                print(barcos[i][j], end=" ")
            else:
                print(visto[i][j], end=" ")
        print()


def vale(texto):
    try:
        return int(texto) >= 0 and int(texto) <= 9
    except ValueError:
        return False


print("Bienvenido a Hundir la Flota. Hay 8 barcos y pierdes con 12 fallos.")
modo = input("¿Quieres jugar sin trampas? (y/n): ")
trampa = True
if modo == "y" or modo == "Y":
    trampa = False
disparos = 0
fallos = 0
hundidos = 0

while True:
    mostrar(trampa)
    fila = input("Fila (0-9, q para salir): ")
    if fila == "q" or fila == "Q":
        break
    if not vale(fila):
        print("Fila incorrecta, prueba otra vez.")
        continue
    columna = input("Columna (0-9, q para salir): ")
    if columna == "q" or columna == "Q":
        break
    if not vale(columna):
        print("Columna incorrecta, empezamos de nuevo.")
        continue
    f, c = int(fila), int(columna)
    if visto[f][c] != ".":
        print("Ya has disparado ahí.")
        continue
    disparos = disparos + 1
    letra = barcos[f][c]
    print("Disparo en fila", f, "columna", c, "->", end=" ")
    if letra == ".":
        visto[f][c] = "x"
        fallos = fallos + 1
        print("¡Agua!")
    else:
        visto[f][c] = "*"
        tocados[letra] = tocados[letra] + 1
        if tocados[letra] == tamanos[letra]:
            hundidos = hundidos + 1
            print("¡Hundido! Barco", letra, "- impactos:", tocados[letra])
        else:
            print("¡Tocado! Barco", letra, "- impactos:", tocados[letra])
    if hundidos == 8:
        print("¡Has ganado! Necesitaste", disparos, "disparos.")
        raise SystemExit
    if fallos == 12:
        print("Has perdido con", fallos, "fallos en", disparos, "disparos.")
        raise SystemExit

mostrar(True)
print("Te rindes. Has usado", disparos, "disparos.")
