// The largest sum of a non-empty run of an array.
import java.io.*;
import java.util.*;

public class Kadane {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        StringTokenizer values = new StringTokenizer(in.readLine());
        long best = Long.MIN_VALUE, endingHere = 0;
        for (int at = 0; at < n; at++) {
            long value = Long.parseLong(values.nextToken());
            endingHere = Math.max(value, endingHere + value);
            best = Math.max(best, endingHere);
        }
        System.out.println(best);
    }
}
