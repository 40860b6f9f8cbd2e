// A synthetic submission: static methods, Scanner.hasNextInt/nextInt/next, one and the same prompt for row and column, prompts that end in a newline, a tab-separated sea.
import java.util.Random;
import java.util.Scanner;

public class Game {
    static Scanner in = new Scanner(System.in);
    static Random random = new Random();
    static char[][] sea = new char[10][10];
    static int[] sizes = new int[8];
    static int[] hits = new int[8];
    static int shots = 0;

    public static void main(String[] args) {
        System.out.println("**********************");
        System.out.println("* SHIP SINKING GAME  *");
        System.out.println("**********************");
        System.out.println("Do you want to play with hidden ships? Y/N");
        boolean cheat = !in.next().equalsIgnoreCase("y");
        for (char[] line : sea) java.util.Arrays.fill(line, '.');
        for (int i = 0; i < sizes.length; i++) placeShip(i);
        int misses = 0, destroyed = 0;
        do {
            printSea(cheat);
            System.out.println("Give the row first and then the column.");
            int row = readCoordinate();
            int col = readCoordinate();
            char cell = sea[row][col];
            shots++;
            if (cell == '.') {
                sea[row][col] = 'X';
                misses++;
                System.out.println("You missed.");
            } else if (cell == 'X' || cell == '*') {
                System.out.println("You already shot there.");
            } else {
                int ship = cell - 'A';
                sea[row][col] = '*';
                hits[ship]++;
                System.out.println("A hit! Ship " + cell + " has been hit " + hits[ship] + (hits[ship] == 1 ? " time." : " times."));
                if (hits[ship] == sizes[ship]) {
                    destroyed++;
                    System.out.println("You destroyed ship " + cell + "!");
                }
            }
        } while (destroyed < 8 && misses < 12);
        printSea(cheat);
        if (destroyed == 8) System.out.println("Congratulations, you won with " + shots + " shots.");
        else System.out.println("You lost. You missed " + misses + " times and fired " + shots + " shots.");
    }

    static int readCoordinate() {
        while (true) {
            System.out.println("Enter a coordinate between 0 and 9 (Q quits):");
            if (in.hasNextInt()) {
                int value = in.nextInt();
                if (value >= 0 && value <= 9) return value;
            } else if (in.next().equalsIgnoreCase("q")) {
                printSea(true);
                System.out.println("You quit after " + shots + " shots.");
                System.exit(0);
            }
            System.out.println("That is not a valid coordinate.");
        }
    }

    static void placeShip(int ship) {
        double chance = random.nextDouble();
        int size = chance < 0.2 ? 2 : chance < 0.5 ? 3 : 4;
        sizes[ship] = size;
        search:
        while (true) {
            boolean vertical = random.nextBoolean();
            int height = vertical ? size : 1, width = vertical ? 1 : size;
            int top = random.nextInt(11 - height), left = random.nextInt(11 - width);
            for (int r = top; r < top + height; r++)
                for (int c = left; c < left + width; c++)
                    if (sea[r][c] != '.') continue search;
            for (int r = top; r < top + height; r++)
                for (int c = left; c < left + width; c++)
                    sea[r][c] = (char) ('A' + ship);
            return;
        }
    }

    static void printSea(boolean showShips) {
        for (int c = 0; c < 10; c++) System.out.print("\t" + c);
        System.out.println();
        for (int r = 0; r < 10; r++) {
            System.out.print(r + ":");
            for (char cell : sea[r]) {
                boolean isShip = cell >= 'A' && cell <= 'H';
                System.out.print("\t" + (isShip && !showShips ? '.' : cell));
            }
            System.out.println();
        }
    }
}
