// Baekjoon 4179, right but slow: each minute scans the whole map.
import java.util.Scanner;

public class Slow {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), cols = in.nextInt();
        char[][] grid = new char[rows][];
        for (int r = 0; r < rows; r++) grid[r] = in.next().toCharArray();
        int[][] since = new int[rows][cols], steps = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        boolean moved = true;
        for (int minute = 1; moved; minute++) {
            moved = false;
            for (char mark : "FJ".toCharArray())
                for (int r = 0; r < rows; r++)
                    for (int c = 0; c < cols; c++) {
                        if (grid[r][c] != mark || since[r][c] != minute - 1) continue;
                        for (int[] step : steps) {
                            int y = r + step[0], x = c + step[1];
                            if (y < 0 || y >= rows || x < 0 || x >= cols) {
                                if (mark == 'F') continue;
                                System.out.println(minute);
                                return;
                            } else if (grid[y][x] == '.') {
                                grid[y][x] = mark;
                                since[y][x] = minute;
                                moved |= mark == 'J';
                            }
                        }
                    }
        }
        System.out.println("IMPOSSIBLE");
    }
}
