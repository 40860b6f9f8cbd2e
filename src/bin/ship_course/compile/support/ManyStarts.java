package ship_course;

import java.io.*;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;

/**
 * Shows many of a game's fleets in one JVM. The arguments are the main class and the answers to type.
 * Each line of input lists starts, with commas between them, and the arguments of each.
 * What a start prints until it asks for more is passed on, with a NUL after it.
 */
public class ManyStarts {
    static final String CLASSES = System.getProperty("java.class.path").split(File.pathSeparator)[0];
    /** Games run side by side, so that their pauses overlap. */
    static final InheritableThreadLocal<Start> CURRENT = new InheritableThreadLocal<>();

    static class Start extends Thread {
        final ByteArrayOutputStream printed = new ByteArrayOutputStream();
        final Deque<String> answers;
        final String[] arguments;

        Start(String[] host, String arguments) {
            this.answers = new ArrayDeque<>(Arrays.asList(host));
            this.arguments = arguments.isEmpty() ? new String[0] : arguments.split(" ");
        }

        @Override
        public void run() {
            CURRENT.set(this);
            ClassLoader system = ClassLoader.getSystemClassLoader().getParent();
            // A loader of its own gives each game fresh static fields.
            try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(CLASSES).toURI().toURL()}, system)) {
                callMain(loader.loadClass(answers.remove()), arguments);
            } catch (Throwable ended) {
                // However it ends, what it has printed is all that counts.
            }
        }
    }

    /** Starts a game as Java 25 does: its main need not be static, nor have a parameter. */
    static void callMain(Class<?> game, String[] arguments) throws Exception {
        Method main = findMain(game, String[].class);
        if (main == null) {
            main = findMain(game);
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = game.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        if (main.getParameterCount() == 0) {
            main.invoke(instance);
        } else {
            main.invoke(instance, (Object) arguments);
        }
    }

    /** Returns the class's own or inherited main with these parameters, or null if it has none. */
    static Method findMain(Class<?> game, Class<?>... parameters) {
        for (Class<?> owner = game; owner != null; owner = owner.getSuperclass()) {
            try {
                Method main = owner.getDeclaredMethod("main", parameters);
                if (!Modifier.isPrivate(main.getModifiers())) {
                    return main;
                }
            } catch (NoSuchMethodException missing) {
                // The superclass may have it.
            }
        }
        return null;
    }

    static class Keyboard extends InputStream {
        @Override
        public int read() {
            return read(new byte[1], 0, 0);
        }

        @Override
        public int read(byte[] buffer, int offset, int room) {
            String answer = CURRENT.get().answers.poll();
            if (answer == null || answer.length() >= room) {
                // Unlike an Exception, this is not caught by a game that asks again.
                throw new Error();
            }
            System.arraycopy(answer.concat("\n").getBytes(), 0, buffer, offset, answer.length() + 1);
            return answer.length() + 1;
        }
    }

    static class Screen extends OutputStream {
        @Override
        public void write(int letter) {
            CURRENT.get().printed.write(letter);
        }
    }

    public static void main(String[] host) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream results = System.out;
        System.setIn(new Keyboard());
        System.setOut(new PrintStream(new Screen(), true, "UTF-8"));
        results.println("ready");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<Start> starts = new ArrayList<>();
            for (String arguments : line.split(",", -1)) {
                Start start = new Start(host, arguments);
                starts.add(start);
                start.start();
                start.join(20);
            }
            for (Start start : starts) {
                start.join();
                start.printed.write(0);
                start.printed.writeTo(results);
            }
            results.println("\nready");
        }
    }
}
