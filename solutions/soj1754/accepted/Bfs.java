// Two searches: the first finds when the gas reaches each cell, the second walks ahead of that.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.StringTokenizer;

public class Bfs {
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
        while (!queue.isEmpty()) {
            int at = queue.remove();
            for (int k = 0; k < 4; k++) {
                int r = at / cols + DR[k], c = at % cols + DC[k], to = r * cols + c;
                if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == 'X') continue;
                if (source == 'D' && grid[r][c] == 'E') continue;
                if (time[to] == NEVER && (deadline == null || time[at] + 1 < deadline[to])) {
                    time[to] = time[at] + 1;
                    queue.add(to);
                }
            }
        }
        return time;
    }

    static String escape() {
        int[] time = search('P', search('D', null));
        int best = NEVER;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                if (grid[r][c] == 'E') best = Math.min(best, time[r * cols + c]);
            }
        }
        return best == NEVER ? "YYR is extremely dangerous!" : Integer.toString(best);
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        while (true) {
            rows = Integer.parseInt(next());
            cols = Integer.parseInt(next());
            if (rows == 0) break;
            grid = new char[rows][];
            for (int r = 0; r < rows; r++) grid[r] = next().toCharArray();
            out.append(escape()).append('\n');
        }
        System.out.print(out);
    }
}
