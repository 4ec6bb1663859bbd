import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program on input after input, each time in a new class loader, so that its statics start
 * afresh. Its arguments are the folder of classes and the main class. ../mod.rs has the protocol.
 */
public final class FiredrillDriver extends ClassLoader {
    /** The program's uses of these three in FileDescriptor, and of System.exit, are bent to here. */
    public static FileDescriptor in, out, err;

    private static final Closeable[] streams = new Closeable[3];
    private static final Map<String, byte[]> own = new HashMap<>();
    private static final Map<String, Class<?>> shared = new HashMap<>();
    private static volatile Integer exitCode;
    private static String folder;

    /** Nothing that is printed from here on counts. */
    public static void exit(int code) throws IOException {
        if (exitCode == null) exitCode = code;
        for (Closeable stream : streams) stream.close();
        throw new Error("exit");
    }

    public static void main(String[] args) throws Exception {
        folder = args[0];
        shared.put("FiredrillDriver", FiredrillDriver.class);
        new FiredrillDriver().loadClass(args[1]).getMethod("main", String[].class);
        InputStream requests = new FileInputStream("/dev/fd/3");
        OutputStream replies = new FileOutputStream("/dev/fd/4");
        byte[] request = new byte[8192];
        replies.write(0);
        for (int size; (size = requests.read(request)) > 0; ) {
            String[] words = new String(request, 1, size - 1, "UTF-8").split("\0", -1);
            replies.write(run(args[1], Arrays.copyOf(words, words.length - 1)));
        }
    }

    private static int run(String mainClass, String[] arguments) throws Exception {
        FileInputStream stdin = new FileInputStream("/dev/fd/0");
        FileOutputStream stdout = new FileOutputStream("/dev/fd/1", true);
        FileOutputStream stderr = new FileOutputStream("/dev/fd/2", true);
        streams[0] = stdin;
        streams[1] = stdout;
        streams[2] = stderr;
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr, 128), true));
        exitCode = null;
        int code = 0;
        try {
            Method main = new FiredrillDriver().loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            code = 1;
            if (exitCode == null) report(thrown instanceof Error ? thrown : thrown.getCause());
        }
        for (Thread thread; (thread = otherThread()) != null; ) thread.join();
        for (Closeable stream : streams) stream.close();
        return exitCode == null ? code : exitCode;
    }

    private static Thread otherThread() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (int i = Thread.enumerate(threads) - 1; i >= 0; i--)
            if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) return threads[i];
        return null;
    }

    /** Prints what the virtual machine would, without the frames below the program's. */
    private static void report(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && !own.containsKey(frames[kept - 1].getClassName())) kept--;
        thrown.setStackTrace(Arrays.copyOf(frames, kept));
        System.err.print("Exception in thread \"main\" ");
        thrown.printStackTrace();
    }

    private FiredrillDriver() {
        super(getSystemClassLoader().getParent());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (shared) {
            if (shared.containsKey(name)) return shared.get(name);
            if (!own.containsKey(name)) {
                try {
                    own.put(name, bent(Files.readAllBytes(Paths.get(folder, name.replace('.', '/') + ".class"))));
                } catch (IOException notTheProgramsOwn) {
                    shared.put(name, getParent().loadClass(name));
                    return shared.get(name);
                }
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, own.get(name), 0, own.get(name).length);
        }
    }

    /** Adds this class to a class file's constant pool (JVMS 4.4), and points references at it. */
    private static byte[] bent(byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8), end = 10;
        int[] at = new int[count];
        for (int i = 1; i < count; i++) {
            int tag = file[end];
            at[i] = end + 1;
            end += tag == 1 ? 3 + bytes.getChar(end + 1) : "...55993355555.435533".charAt(tag) - '0';
            if (tag == 5 || tag == 6) i++;
        }
        for (int entry : at) {
            if (entry == 0 || (file[entry - 1] != 9 && file[entry - 1] != 10)) continue;
            String name = "";
            for (int part = 0; part <= 2; part += 2) {
                int text = at[bytes.getChar(at[bytes.getChar(entry + part)])];
                name = name.concat(" ").concat(new String(file, text + 2, bytes.getChar(text), "UTF-8"));
            }
            if (name.matches(" java/lang/System exit| java/io/FileDescriptor (in|out|err)"))
                bytes.putChar(entry, (char) (count + 1));
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(file, 0, end);
        writer.write(1);
        writer.writeUTF("FiredrillDriver");
        writer.write(7);
        writer.writeChar(count);
        writer.write(file, end, file.length - end);
        return result.toByteArray();
    }
}
