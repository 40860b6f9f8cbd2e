// A synthetic submission: French, small classes, a new Scanner in each method, cells in brackets, a score line after every shot.
import java.util.*;

class Navire {
    final char lettre;
    final int taille;
    int touches;

    Navire(char lettre) {
        this.lettre = lettre;
        int tirage = (int) (Math.random() * 100);
        taille = tirage < 50 ? 4 : tirage < 80 ? 3 : 2;
    }

    boolean coule() { return touches == taille; }
}

class Mer {
    final List<Navire> flotte = new ArrayList<>();
    final Map<Integer, Navire> cases = new HashMap<>();
    final Set<Integer> tirs = new HashSet<>();

    Mer() {
        for (char l = 'A'; l <= 'H'; l++) {
            Navire n = new Navire(l);
            while (!poser(n)) { }
            flotte.add(n);
        }
    }

    private boolean poser(Navire n) {
        int debut = (int) (Math.random() * 100);
        int pas = Math.random() < 0.5 ? 1 : 10;
        if ((pas == 1 ? debut % 10 : debut / 10) + n.taille > 10) return false;
        for (int i = 0; i < n.taille; i++) if (cases.containsKey(debut + i * pas)) return false;
        for (int i = 0; i < n.taille; i++) cases.put(debut + i * pas, n);
        return true;
    }

    String dessin(boolean triche) {
        StringBuilder sb = new StringBuilder("   0  1  2  3  4  5  6  7  8  9");
        for (int p = 0; p < 100; p++) {
            if (p % 10 == 0) sb.append("\n").append(p / 10).append(' ');
            Navire n = cases.get(p);
            char c = tirs.contains(p) ? (n == null ? 'x' : '*') : triche && n != null ? n.lettre : '.';
            sb.append('[').append(c).append(']');
        }
        return sb.toString();
    }
}

public class Game {
    static boolean demanderTriche() {
        Scanner clavier = new Scanner(System.in);
        System.out.print("Mode normal ? (y pour oui) : ");
        return !clavier.nextLine().trim().matches("[yY]");
    }

    static Integer demander(String quoi) {
        Scanner clavier = new Scanner(System.in);
        System.out.print(quoi + " : ");
        while (true) {
            String texte = clavier.nextLine().trim();
            if (texte.matches("[qQ]")) return null;
            try {
                int n = Integer.parseInt(texte);
                if (n >= 0 && n < 10) return n;
            } catch (NumberFormatException e) {
                System.out.println("\"" + texte + "\" n'est pas un entier valide.");
            }
            System.out.print("Recommencez, entre 0 et 9 : ");
        }
    }

    public static void main(String[] args) {
        boolean triche = demanderTriche();
        Mer mer = new Mer();
        int rates = 0, score = 0;
        while (true) {
            System.out.println(mer.dessin(triche));
            Integer ligne = demander("Ligne");
            Integer colonne = ligne == null ? null : demander("Colonne");
            if (colonne == null) {
                System.out.println("Abandon. Tirs : " + mer.tirs.size() + ". Voici la solution :");
                System.out.println(mer.dessin(true));
                return;
            }
            if (!mer.tirs.add(ligne * 10 + colonne)) continue;
            Navire n = mer.cases.get(ligne * 10 + colonne);
            if (n == null) {
                rates++;
                System.out.println("Dans l'eau...");
            } else {
                n.touches++;
                score += n.coule() ? 250 : 100;
                System.out.printf("%s le navire %c (coups au but : %d).%n", n.coule() ? "Vous coulez" : "Vous touchez", n.lettre, n.touches);
            }
            System.out.println("Score : " + score + " points, vies : " + (12 - rates));
            if (mer.flotte.stream().allMatch(Navire::coule)) {
                System.out.println("Victoire en " + mer.tirs.size() + " tirs !");
                return;
            }
            if (rates == 12) {
                System.out.println("Perdu : " + rates + " tirs dans l'eau sur " + mer.tirs.size() + ".");
                return;
            }
        }
    }
}
