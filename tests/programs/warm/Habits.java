// Prints twice its input, in a way that the input chooses, and adds whatever an earlier run left.
import java.io.*;
import java.util.*;
import java.util.function.LongSupplier;

public class Habits {
    static int runs;
    static final long LARGE = 1L << 40;

    static class Inner {
        static List<Long> seen = new ArrayList<>();
    }

    static int recurse(int depth) {
        return depth == 0 ? 0 : recurse(depth - 1);
    }

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new FileReader(FileDescriptor.in));
        long x = Long.parseLong(in.readLine()), answer = 2 * x + runs++ + Inner.seen.size();
        Inner.seen.add(x + LARGE);
        in.close();
        switch ((int) (x % 6)) {
            case 0:
                System.out.println(answer);
                try {
                    System.exit(0);
                } finally {
                    System.out.println("never");
                }
            case 1:
                System.out.println(answer);
                System.out.close();
                break;
            case 2:
                try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
                    out.println(answer);
                }
                break;
            case 3:
                new Thread(null, () -> System.out.println(answer + recurse(20000)), "", 1 << 26).start();
                break;
            case 4:
                System.out.println(answer);
                System.setOut(new PrintStream(new ByteArrayOutputStream()));
                break;
            default:
                LongSupplier later = () -> answer;
                System.out.print(later.getAsLong() + "\n");
        }
    }
}
