// Fault: takes a cell from the queue before it asks whether there is one, so it throws on a
// map with no fire.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.StringTokenizer;

class Main {
    static final int NEVER = Integer.MAX_VALUE;
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");
    static int rows, cols;
    static char[][] grid;

    static String next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return tokens.nextToken();
    }

    // When each cell is first reached from a `source`, entering it only before its deadline.
    static int[] search(char source, int[] deadline) {
        int[] time = new int[rows * cols];
        Arrays.fill(time, NEVER);
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        for (int at = 0; at < rows * cols; at++) {
            if (grid[at / cols][at % cols] == source) {
                time[at] = 0;
                queue.add(at);
            }
        }
        do {
            int at = queue.remove();
            for (int k = 0; k < 4; k++) {
                int r = at / cols + DR[k], c = at % cols + DC[k], to = r * cols + c;
                if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == '#') continue;
                if (time[to] == NEVER && (deadline == null || time[at] + 1 < deadline[to])) {
                    time[to] = time[at] + 1;
                    queue.add(to);
                }
            }
        } while (!queue.isEmpty());
        return time;
    }

    static String escape() {
        int[] time = search('J', search('F', null));
        int best = NEVER;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                boolean border = r == 0 || c == 0 || r == rows - 1 || c == cols - 1;
                if (border) best = Math.min(best, time[r * cols + c]);
            }
        }
        return best == NEVER ? "IMPOSSIBLE" : Integer.toString(best + 1);
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (int cases = Integer.parseInt(next()); cases > 0; cases--) {
            rows = Integer.parseInt(next());
            cols = Integer.parseInt(next());
            grid = new char[rows][];
            for (int r = 0; r < rows; r++) grid[r] = next().toCharArray();
            out.append(escape()).append('\n');
        }
        System.out.print(out);
    }
}
